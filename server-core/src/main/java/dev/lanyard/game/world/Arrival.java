package dev.lanyard.game.world;

/**
 * Who is joining: see {@link Player} for what most parts mean.
 *
 * @param sync whether their client takes its room's status and its views
 * @param viewParts whether it takes a large view in parts
 */
public record Arrival(long id, String name, String character, boolean rejoined, boolean sync, boolean viewParts) {
    /** With a client that takes views in every form, or not at all. */
    public Arrival(long id, String name, String character, boolean rejoined, boolean sync) {
        this(id, name, character, rejoined, sync, sync);
    }
}
