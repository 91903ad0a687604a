/** The game process's admin commands, and its reports to the supervisor. */
@NullMarked
package dev.lanyard.game.admin;

import org.jspecify.annotations.NullMarked;
