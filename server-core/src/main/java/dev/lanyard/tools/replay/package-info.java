/** Looks at a recording or a journal: in this process for the command line, and in one of its own for the panel. */
@NullMarked
package dev.lanyard.tools.replay;

import org.jspecify.annotations.NullMarked;
