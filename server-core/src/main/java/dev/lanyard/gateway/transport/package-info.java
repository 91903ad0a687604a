/**
 * Clients' sockets: which protocol each speaks, the frames in it, its buffers and its time limits. It knows nothing of
 * the game.
 */
@NullMarked
package dev.lanyard.gateway.transport;

import org.jspecify.annotations.NullMarked;
