/** The main loop, which takes each input to the world and carries out what the world asks for. */
@NullMarked
package dev.lanyard.game.dispatch;

import org.jspecify.annotations.NullMarked;
