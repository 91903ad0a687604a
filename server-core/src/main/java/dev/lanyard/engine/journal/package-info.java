/** The formats in which a world's checkpoints, events and output are kept. */
@NullMarked
package dev.lanyard.engine.journal;

import org.jspecify.annotations.NullMarked;
