/**
 * The Players page: every connection with its rates and write buffer, and the recent disconnects.
 */
@NullMarked
package dev.lanyard.panel.players;

import org.jspecify.annotations.NullMarked;
