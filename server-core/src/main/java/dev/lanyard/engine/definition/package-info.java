/**
 * Finds a game's controllers, checks them and the state that they use, and routes events to their methods.
 */
@NullMarked
package dev.lanyard.engine.definition;

import org.jspecify.annotations.NullMarked;
