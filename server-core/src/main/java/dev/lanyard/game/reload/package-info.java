/** Swaps new code and tables into the running game. */
@NullMarked
package dev.lanyard.game.reload;

import org.jspecify.annotations.NullMarked;
