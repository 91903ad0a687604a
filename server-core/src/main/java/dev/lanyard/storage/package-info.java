/** What is kept on disk: the databases, and a game's folder with its builds. */
@NullMarked
package dev.lanyard.storage;

import org.jspecify.annotations.NullMarked;
