package dev.lanyard.admin;

/**
 * A copy of the saves.
 *
 * @param name what {@code ctl restore} takes
 * @param time when it was made, in milliseconds since the epoch
 */
public record Backup(String name, long time, long bytes) {}
