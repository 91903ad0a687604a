/**
 * Logins, which can outlive both connections and game processes: how they begin, resume, pass to a new game and end.
 */
@NullMarked
package dev.lanyard.gateway.session;

import org.jspecify.annotations.NullMarked;
