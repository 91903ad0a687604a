/** The child processes: how they are started, asked and stopped in order. */
@NullMarked
package dev.lanyard.supervisor.process;

import org.jspecify.annotations.NullMarked;
