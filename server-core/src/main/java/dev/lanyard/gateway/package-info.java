/**
 * The process that owns every socket and runs no game code. Clients and the link share one event loop, so nothing
 * here locks, and whatever a turn of the loop produces for one socket leaves in one write.
 */
@NullMarked
package dev.lanyard.gateway;

import org.jspecify.annotations.NullMarked;
