/**
 * A game's events and output as a stream of bytes that starts from a checkpoint, and what can be done with one:
 * running it again, and reading it as a timeline.
 */
@NullMarked
package dev.lanyard.game.replay;

import org.jspecify.annotations.NullMarked;
