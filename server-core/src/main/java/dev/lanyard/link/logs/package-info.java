/** Log lines on their way from any process to a terminal or a file. */
@NullMarked
package dev.lanyard.link.logs;

import org.jspecify.annotations.NullMarked;
