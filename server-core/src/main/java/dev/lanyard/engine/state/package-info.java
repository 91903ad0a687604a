/**
 * Writes a game's state as JSON, and reads it back into the same classes or into edited ones. Reading never changes a
 * value: what does not fit is reported, with the line that the game's author should write.
 */
@NullMarked
package dev.lanyard.engine.state;

import org.jspecify.annotations.NullMarked;
