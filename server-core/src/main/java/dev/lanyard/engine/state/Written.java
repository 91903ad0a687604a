package dev.lanyard.engine.state;

import java.util.List;

/**
 * Some state, written down together: an object that several roots hold is written once.
 *
 * @param values one for each root, in order
 * @param flaws what could not be written as it is
 * @param shared for objects that a save has in common with other state, a sentence with both paths
 */
public record Written(List<Json> values, List<Flaw> flaws, List<String> shared) {
    /**
     * An object that a player, a room, the game or a timer owns.
     *
     * @param path as the State page has it
     */
    public record Root(String path, Object value, boolean saved) {}

    /**
     * Something that comes back differently, with its path and what to write instead.
     *
     * @param empties whether values were left out, and not only their order
     */
    public record Flaw(String text, boolean empties) {}

    /** The JSON of the only root. */
    public Json value() {
        return values.get(0);
    }

    /**
     * This, if everything will come back as it is.
     *
     * @throws IllegalArgumentException with the first flaw
     */
    public Written flawless() {
        if (!flaws.isEmpty()) {
            throw new IllegalArgumentException(flaws.get(0).text());
        }
        return this;
    }
}
