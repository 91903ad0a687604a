package dev.lanyard.api;

/**
 * The event for a {@link Task} that threw. The failure is logged whether or not the game handles this.
 *
 * @param task the simple name of the task's class
 */
public record TaskFailed(String task, String reason) {}
