/**
 * The Logs page: every process's lines in time order, to search, filter, hold and copy.
 */
@NullMarked
package dev.lanyard.panel.logs;

import org.jspecify.annotations.NullMarked;
