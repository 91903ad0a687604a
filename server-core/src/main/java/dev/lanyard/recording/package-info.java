/**
 * The flight recorder's formats: the events and output of a game as bytes, the file that a bug report is, and running
 * one again.
 */
@NullMarked
package dev.lanyard.recording;

import org.jspecify.annotations.NullMarked;
