package dev.lanyard.admin;

/**
 * A connection that has ended.
 *
 * @param time milliseconds since the epoch
 * @param name empty if it was not logged in
 */
public record Disconnect(long time, String name, String address, String cause) {}
