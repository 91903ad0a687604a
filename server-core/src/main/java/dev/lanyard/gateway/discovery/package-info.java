/**
 * Answers the UDP query with which clients on the local network find a server.
 */
@NullMarked
package dev.lanyard.gateway.discovery;

import org.jspecify.annotations.NullMarked;
