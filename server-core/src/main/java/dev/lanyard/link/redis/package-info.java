/**
 * The link over Redis pub/sub, which joins any number of gateways to one game. Pub/sub loses messages
 * silently, so both ends number theirs, and a gap breaks the link.
 */
@NullMarked
package dev.lanyard.link.redis;

import org.jspecify.annotations.NullMarked;
