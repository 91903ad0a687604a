/** Records what the world does, for bug reports and the Traffic page. */
@NullMarked
package dev.lanyard.game.recorder;

import org.jspecify.annotations.NullMarked;
