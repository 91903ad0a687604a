/** The one log of all processes, and the events that the panel and the terminal hear. */
@NullMarked
package dev.lanyard.supervisor.logs;

import org.jspecify.annotations.NullMarked;
