/** Runs recorded events again, and describes them. */
@NullMarked
package dev.lanyard.engine.replay;

import org.jspecify.annotations.NullMarked;
