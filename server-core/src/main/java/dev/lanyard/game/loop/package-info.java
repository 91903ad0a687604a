/** What the main loop runs on: its queue of inputs, its clock, its world and its watchdog. */
@NullMarked
package dev.lanyard.game.loop;

import org.jspecify.annotations.NullMarked;
