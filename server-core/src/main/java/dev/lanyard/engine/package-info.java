/** A game as a deterministic state machine, with its encodings and its record. Nothing here starts a thread or opens a socket. */
@NullMarked
package dev.lanyard.engine;

import org.jspecify.annotations.NullMarked;
