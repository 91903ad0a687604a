package dev.lanyard.admin;

/**
 * All the exceptions of one type that one method threw from one place.
 *
 * @param message that of the latest
 * @param lastTime milliseconds since the epoch
 */
public record DistinctError(String handler, String message, String stack, long count, long lastTime) {}
