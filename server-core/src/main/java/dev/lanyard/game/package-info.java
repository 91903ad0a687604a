/** The game process. This package starts it and wires its parts together. */
@NullMarked
package dev.lanyard.game;

import org.jspecify.annotations.NullMarked;
