/** Puts a world from the past in the running one's place: from the game's own journal, or from a recording. */
@NullMarked
package dev.lanyard.game.rewind;

import org.jspecify.annotations.NullMarked;
