package dev.lanyard.settings;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;

/**
 * One key of {@code lanyard.toml}.
 *
 * @param meaning a sentence or two for the Settings page and the file's comments
 * @param defaultValue an {@link Integer}, {@link Boolean} or {@link String}, which is also the setting's type
 * @param choices the only values allowed, or empty if the value is free
 * @param expected what a valid value is, to follow "must be"
 * @param secret whether its value is never shown
 */
public record Setting<T>(
        String key,
        String meaning,
        T defaultValue,
        Effect effect,
        List<String> choices,
        String expected,
        Function<String, Optional<T>> parser,
        boolean secret) {

    private Setting(
            String key,
            String meaning,
            T defaultValue,
            Effect effect,
            List<String> choices,
            String expected,
            Function<String, Optional<T>> parser) {
        this(key, meaning, defaultValue, effect, choices, expected, parser, false);
    }

    /** When a change takes effect. */
    public enum Effect {
        AT_ONCE,
        /** Players stay connected. */
        GAME_RESTART,
        /** Players are disconnected. */
        FULL_RESTART
    }

    /**
     * Reads a value as typed on a command line or in a form.
     *
     * @throws SettingsException naming the key and what it accepts
     */
    public T parse(String text) {
        return parser.apply(text)
                .orElseThrow(() -> new SettingsException(
                        key + " must be " + expected + (secret ? "." : ", not \"" + text + "\".")));
    }

    Setting<T> asSecret() {
        return new Setting<>(key, meaning, defaultValue, effect, choices, expected, parser, true);
    }

    static Setting<Integer> number(String key, int defaultValue, int min, int max, Effect effect, String meaning) {
        return new Setting<>(
                key,
                meaning,
                defaultValue,
                effect,
                List.of(),
                "a whole number from " + min + " to " + max,
                text -> Optional.of(text.strip())
                        .filter(digits -> digits.matches("[0-9]{1,18}"))
                        .map(Long::parseLong)
                        .filter(value -> value >= min && value <= max)
                        .map(Long::intValue));
    }

    static Setting<Boolean> flag(String key, boolean defaultValue, Effect effect, String meaning) {
        return new Setting<>(
                key,
                meaning,
                defaultValue,
                effect,
                List.of(),
                "true or false",
                text -> oneOf(List.of("true", "false"), text).map(Boolean::parseBoolean));
    }

    static Setting<String> choice(
            String key, String defaultValue, List<String> choices, Effect effect, String meaning) {
        String expected = "one of " + String.join(", ", choices);
        return new Setting<>(key, meaning, defaultValue, effect, choices, expected, text -> oneOf(choices, text));
    }

    static Setting<String> text(
            String key, String defaultValue, String pattern, String expected, Effect effect, String meaning) {
        return new Setting<>(
                key,
                meaning,
                defaultValue,
                effect,
                List.of(),
                expected,
                text -> Optional.of(text).filter(value -> value.matches(pattern)));
    }

    private static Optional<String> oneOf(List<String> choices, String text) {
        return choices.stream().filter(text.strip()::equalsIgnoreCase).findFirst();
    }
}
