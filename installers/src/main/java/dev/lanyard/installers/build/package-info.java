/**
 * Turns what Maven has built into an installer and a portable archive.
 */
@NullMarked
package dev.lanyard.installers.build;

import org.jspecify.annotations.NullMarked;
