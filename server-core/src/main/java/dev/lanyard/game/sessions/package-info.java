/** Who is logged in, and through which gateway. */
@NullMarked
package dev.lanyard.game.sessions;

import org.jspecify.annotations.NullMarked;
