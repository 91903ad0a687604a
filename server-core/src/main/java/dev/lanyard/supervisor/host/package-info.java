/** What the supervisor needs to know of its machine: the system, the addresses and the user's folders. */
@NullMarked
package dev.lanyard.supervisor.host;

import org.jspecify.annotations.NullMarked;
