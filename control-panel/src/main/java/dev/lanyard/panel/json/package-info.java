/**
 * Shows JSON of any size as a tree: a message's body, or the game's state.
 */
@NullMarked
package dev.lanyard.panel.json;

import org.jspecify.annotations.NullMarked;
