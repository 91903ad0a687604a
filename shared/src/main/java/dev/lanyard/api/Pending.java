package dev.lanyard.api;

/** A request that is still to be answered: see {@link Player#replyLater}. It is plain data, for an event or for state. */
public record Pending(long player, int id, int call) {}
