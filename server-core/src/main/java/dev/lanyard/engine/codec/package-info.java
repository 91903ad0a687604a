/**
 * Turns a game's objects into bytes and back: its messages for the wire, and its state for snapshots.
 */
@NullMarked
package dev.lanyard.engine.codec;

import org.jspecify.annotations.NullMarked;
