/** Writes the running game's journal: the world's events and output, and what the process must know to go on after a crash. */
@NullMarked
package dev.lanyard.game.journal;

import org.jspecify.annotations.NullMarked;
