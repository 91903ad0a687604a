/**
 * What surrounds every page: the server's controls and lights, the navigation, the banners and the status bar.
 */
@NullMarked
package dev.lanyard.panel.frame;

import org.jspecify.annotations.NullMarked;
