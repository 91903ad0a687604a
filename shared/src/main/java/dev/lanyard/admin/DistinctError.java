package dev.lanyard.admin;

/**
 * All the exceptions of one type that one method threw from one place.
 *
 * @param place the first frame in the game's own code, such as {@code Table.java:42}; empty if there is none
 * @param message that of the latest
 * @param lastTime milliseconds since the epoch
 */
public record DistinctError(String handler, String place, String message, String stack, long count, long lastTime) {}
