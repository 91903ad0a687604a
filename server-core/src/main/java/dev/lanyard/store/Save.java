package dev.lanyard.store;

/** One character's data, as JSON. */
public record Save(String player, String character, String data) {}
