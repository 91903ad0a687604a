/**
 * Tests a game's rules without sockets, threads or waiting: the same world and codecs as the server, on a clock that
 * the test moves.
 */
@NullMarked
package dev.lanyard.testkit;

import org.jspecify.annotations.NullMarked;
