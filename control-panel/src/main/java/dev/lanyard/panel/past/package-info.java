/**
 * Looking at a recording or at the running game's own past: the cursor, what follows it, and what can be done there.
 */
@NullMarked
package dev.lanyard.panel.past;

import org.jspecify.annotations.NullMarked;
