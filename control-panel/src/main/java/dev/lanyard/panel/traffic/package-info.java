/**
 * The Traffic page: messages as they pass, and a test player to send more.
 */
@NullMarked
package dev.lanyard.panel.traffic;

import org.jspecify.annotations.NullMarked;
