/**
 * Keeps the files that hold secrets or players' data from the machine's other users.
 */
@NullMarked
package dev.lanyard.files;

import org.jspecify.annotations.NullMarked;
