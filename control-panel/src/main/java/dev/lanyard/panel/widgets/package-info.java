/**
 * The controls that several pages use. Their colours come from panel.css, by role, so that they suit both themes.
 */
@NullMarked
package dev.lanyard.panel.widgets;

import org.jspecify.annotations.NullMarked;
