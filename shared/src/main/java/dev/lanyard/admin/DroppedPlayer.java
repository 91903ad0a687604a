package dev.lanyard.admin;

/**
 * A player whose connection is lost, and whose place is kept.
 *
 * @param millisLeft for how much longer the client can resume
 */
public record DroppedPlayer(String name, long millisLeft) {}
