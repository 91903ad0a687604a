package dev.lanyard.engine.world;

import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The limits of a room's properties, which go to everyone who lists it. */
final class RoomProperties {
    private static final int MAX_COUNT = 16;
    private static final int MAX_KEY = 32;
    private static final int MAX_VALUE = 128;

    private RoomProperties() {}

    static Optional<String> problem(Map<String, ? extends @Nullable String> properties) {
        boolean fit = properties.size() <= MAX_COUNT
                && properties.entrySet().stream()
                        .allMatch(entry -> entry.getKey().length() <= MAX_KEY
                                && entry.getValue() != null
                                && entry.getValue().length() <= MAX_VALUE);
        return fit
                ? Optional.empty()
                : Optional.of("A room has at most " + MAX_COUNT + " properties, with keys of up to " + MAX_KEY
                        + " characters and texts of up to " + MAX_VALUE + ".");
    }

    static void check(Map<String, String> properties) {
        problem(properties).ifPresent(problem -> {
            throw new IllegalArgumentException(problem);
        });
    }
}
