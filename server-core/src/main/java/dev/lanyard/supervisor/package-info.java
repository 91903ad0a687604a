/**
 * Starts, watches, restarts and stops the gateway and game processes. The panel and the command line both run a
 * server through it.
 */
@NullMarked
package dev.lanyard.supervisor;

import org.jspecify.annotations.NullMarked;
