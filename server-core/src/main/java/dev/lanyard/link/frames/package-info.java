/**
 * The protocol between a gateway and the game. It is a stream of batches, each a 32-bit length and that many bytes of
 * typed frames; a batch is applied whole or not at all.
 */
@NullMarked
package dev.lanyard.link.frames;

import org.jspecify.annotations.NullMarked;
