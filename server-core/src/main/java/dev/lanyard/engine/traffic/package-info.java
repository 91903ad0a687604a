/**
 * Lets the Traffic page look at messages where they pass, in the gateway and in the game.
 */
@NullMarked
package dev.lanyard.engine.traffic;

import org.jspecify.annotations.NullMarked;
