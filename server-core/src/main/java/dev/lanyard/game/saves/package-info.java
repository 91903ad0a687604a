/** Moves saved data between the world and the database. */
@NullMarked
package dev.lanyard.game.saves;

import org.jspecify.annotations.NullMarked;
