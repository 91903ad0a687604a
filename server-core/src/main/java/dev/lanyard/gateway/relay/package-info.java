/**
 * Requests on their way to the game, in order and under flow control, and the game's output on its way back.
 */
@NullMarked
package dev.lanyard.gateway.relay;

import org.jspecify.annotations.NullMarked;
