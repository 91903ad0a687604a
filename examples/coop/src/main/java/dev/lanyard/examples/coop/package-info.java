/** Up to four players meet in a lobby, then open a dungeon's doors and chests together, and keep what they find. */
@NullMarked
package dev.lanyard.examples.coop;

import org.jspecify.annotations.NullMarked;
