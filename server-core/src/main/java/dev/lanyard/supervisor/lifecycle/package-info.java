/** Decides when the server starts, restarts, gives up and stops. It reaches processes only through Children. */
@NullMarked
package dev.lanyard.supervisor.lifecycle;

import org.jspecify.annotations.NullMarked;
