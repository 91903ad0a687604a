/**
 * The one interface through which the panel and the command line run a server: commands in; status, logs and events
 * out. Counters only grow, so a reader works out rates from two readings.
 */
@NullMarked
package dev.lanyard.admin;

import org.jspecify.annotations.NullMarked;
