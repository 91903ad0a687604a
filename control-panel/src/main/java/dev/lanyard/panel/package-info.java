/**
 * The control panel's window, and its ties to the desktop and the supervisor. Each page has a package of its own.
 */
@NullMarked
package dev.lanyard.panel;

import org.jspecify.annotations.NullMarked;
