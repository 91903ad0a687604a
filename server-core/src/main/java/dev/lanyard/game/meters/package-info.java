/**
 * What the game process measures about itself. Other threads read it, so that figures keep coming while the main loop
 * is stuck.
 */
@NullMarked
package dev.lanyard.game.meters;

import org.jspecify.annotations.NullMarked;
