/**
 * The gateway's end of the link to the game, and the two ways of making one: on loopback, or over Redis.
 */
@NullMarked
package dev.lanyard.gateway.connector;

import org.jspecify.annotations.NullMarked;
