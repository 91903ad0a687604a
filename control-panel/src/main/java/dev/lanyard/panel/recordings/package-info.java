/**
 * The Recordings page: bug reports, the timeline of each, and their replay.
 */
@NullMarked
package dev.lanyard.panel.recordings;

import org.jspecify.annotations.NullMarked;
