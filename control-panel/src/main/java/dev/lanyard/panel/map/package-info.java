/**
 * Draws a room from above, going by nothing but the names of the fields in its state.
 */
@NullMarked
package dev.lanyard.panel.map;

import org.jspecify.annotations.NullMarked;
