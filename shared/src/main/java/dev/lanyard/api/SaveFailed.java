package dev.lanyard.api;

/** The event in place of a save's acknowledgement. The data is kept in memory, and Lanyard goes on trying to write it. */
public record SaveFailed(String reason) {}
