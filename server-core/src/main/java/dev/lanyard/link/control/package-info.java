/**
 * The channel between the supervisor and a child process: messages go down the child's standard input and come up its
 * standard output, with its log.
 */
@NullMarked
package dev.lanyard.link.control;

import org.jspecify.annotations.NullMarked;
