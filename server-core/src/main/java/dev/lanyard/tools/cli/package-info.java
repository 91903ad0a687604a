/**
 * The command line: opening the panel, serving in a terminal, and asking a running server for its status or to do
 * something.
 */
@NullMarked
package dev.lanyard.tools.cli;

import org.jspecify.annotations.NullMarked;
