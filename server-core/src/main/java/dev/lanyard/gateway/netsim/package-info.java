/**
 * Simulates a bad network: who has which conditions, and the queues that make their bytes late. A connection that is
 * not affected has none of this in its path.
 */
@NullMarked
package dev.lanyard.gateway.netsim;

import org.jspecify.annotations.NullMarked;
