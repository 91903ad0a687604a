package dev.lanyard.game.world;

/** Who is joining: see {@link Player} for what each part means. */
public record Arrival(long id, String name, String character, boolean rejoined) {}
