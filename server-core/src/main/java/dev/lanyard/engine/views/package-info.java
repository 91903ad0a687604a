/**
 * Takes pictures of a room's views, and writes the differences between two pictures as patches, in each protocol.
 */
@NullMarked
package dev.lanyard.engine.views;

import org.jspecify.annotations.NullMarked;
