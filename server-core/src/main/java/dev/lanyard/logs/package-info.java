/**
 * The merged log: bounded queues that never block a writer, the order of lines from several processes, their text,
 * and rotating files.
 */
@NullMarked
package dev.lanyard.logs;

import org.jspecify.annotations.NullMarked;
