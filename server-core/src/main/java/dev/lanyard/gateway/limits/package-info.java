/**
 * The limits that all clients share, and the counts that they are applied to.
 */
@NullMarked
package dev.lanyard.gateway.limits;

import org.jspecify.annotations.NullMarked;
