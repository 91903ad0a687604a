/**
 * HTTP on the game port: the game's web folder, and the handshake that turns a request into a WebSocket. Files are
 * opened and read on threads of their own, never on the event loop.
 */
@NullMarked
package dev.lanyard.gateway.web;

import org.jspecify.annotations.NullMarked;
