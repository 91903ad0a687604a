/**
 * The host's commands that the gateway carries out by itself, so that they work while the game is stuck or down.
 */
@NullMarked
package dev.lanyard.gateway.admin;

import org.jspecify.annotations.NullMarked;
