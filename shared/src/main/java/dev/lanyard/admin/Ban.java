package dev.lanyard.admin;

/**
 * A name or an IP address that may not log in.
 *
 * @param time milliseconds since the epoch
 */
public record Ban(String target, boolean address, String reason, long time) {}
