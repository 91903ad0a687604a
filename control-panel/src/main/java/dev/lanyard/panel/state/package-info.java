/**
 * The State page: the game's rooms, players and timers as they change or as they were, and its own admin commands.
 */
@NullMarked
package dev.lanyard.panel.state;

import org.jspecify.annotations.NullMarked;
