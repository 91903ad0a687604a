/**
 * What a game is written against. A game is a deterministic state machine: controllers hold the rules, plain classes
 * hold the state, and time and random numbers come from {@link dev.lanyard.api.Game}.
 */
@NullMarked
package dev.lanyard.api;

import org.jspecify.annotations.NullMarked;
