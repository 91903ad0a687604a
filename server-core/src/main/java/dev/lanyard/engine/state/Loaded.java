package dev.lanyard.engine.state;

import static java.util.Objects.requireNonNull;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What reading some state gave.
 *
 * @param values one for each root, in order; null where today's class could not be made of it
 * @param losses what the values lack
 * @param migrated whether a save's value followed a rename or was dropped by name
 * @param leftovers whether the JSON has fields that no known version of its class has
 */
public record Loaded(List<@Nullable Object> values, List<Loss> losses, boolean migrated, boolean leftovers) {
    /**
     * Something to read.
     *
     * @param type today's class for it; null to read only what other roots share with it
     * @param shape that of the class which wrote it, if known
     */
    public record Root(
            String path,
            Json json,
            @Nullable Class<?> type,
            @Nullable Shape shape,
            boolean saved) {}

    /**
     * These values, if nothing was lost.
     *
     * @throws IllegalArgumentException that says what was
     */
    public Loaded whole() {
        if (!losses.isEmpty()) {
            throw new IllegalArgumentException(Loss.describe(losses));
        }
        return this;
    }

    /** The value of the only root. */
    public Object value() {
        return requireNonNull(values.get(0));
    }
}
