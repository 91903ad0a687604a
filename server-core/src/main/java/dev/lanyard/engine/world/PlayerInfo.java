package dev.lanyard.engine.world;

/**
 * Who is joining: see {@link Player} for what most parts mean.
 *
 * @param sync whether their client takes its room's status and its views
 * @param viewParts whether it takes a large view in parts
 */
public record PlayerInfo(long id, String name, String character, boolean rejoined, boolean sync, boolean viewParts) {}
