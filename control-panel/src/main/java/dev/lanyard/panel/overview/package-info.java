/**
 * The Overview page: the processes, live charts, the join address, bots and the newest log lines.
 */
@NullMarked
package dev.lanyard.panel.overview;

import org.jspecify.annotations.NullMarked;
