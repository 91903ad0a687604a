/**
 * How lanyard status and lanyard ctl reach a running server: a loopback port, and a token in a file that only the
 * server's OS user can read.
 */
@NullMarked
package dev.lanyard.supervisor.endpoint;

import org.jspecify.annotations.NullMarked;
