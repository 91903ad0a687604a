/** The other supervisors on the same Redis, and what they tell each other. */
@NullMarked
package dev.lanyard.supervisor.cluster;

import org.jspecify.annotations.NullMarked;
