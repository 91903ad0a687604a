/** Brings back the world that the last game process left in its journal, and takes its players up where they were. */
@NullMarked
package dev.lanyard.game.recovery;

import org.jspecify.annotations.NullMarked;
