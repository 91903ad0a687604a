/**
 * Simulated players. They connect as real clients do, and behave as the game's own Bot class says.
 */
@NullMarked
package dev.lanyard.tools.bots;

import org.jspecify.annotations.NullMarked;
