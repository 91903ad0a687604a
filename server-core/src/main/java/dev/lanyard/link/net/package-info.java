/**
 * What every user of sockets needs from Netty and from the machine's network.
 */
@NullMarked
package dev.lanyard.link.net;

import org.jspecify.annotations.NullMarked;
