/**
 * The game as a deterministic state machine. It has no threads, sockets or clock of its own: events and the time go
 * in, messages come out, and all of its state can be written down and restored.
 */
@NullMarked
package dev.lanyard.engine.world;

import org.jspecify.annotations.NullMarked;
