/**
 * BounceArena: up to six units in a walled field bounce off each other and throw fireballs.
 */
@NullMarked
package dev.lanyard.examples.arena;

import org.jspecify.annotations.NullMarked;
