/**
 * What every process needs for its log: bounded queues that never block a writer, the text of a line, and rotating
 * files.
 */
@NullMarked
package dev.lanyard.logs;

import org.jspecify.annotations.NullMarked;
