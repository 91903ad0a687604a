/**
 * The game process. A decode thread turns the link's bytes into events, the main loop runs them through the world,
 * and a send thread writes its output; they hand over whole batches.
 */
@NullMarked
package dev.lanyard.game;

import org.jspecify.annotations.NullMarked;
