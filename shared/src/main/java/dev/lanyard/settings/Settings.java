package dev.lanyard.settings;

import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;

/**
 * Checked values for some keys; the others have their defaults.
 *
 * @param values each as {@link Setting#parse} reads it
 */
public record Settings(Map<String, String> values) {
    public static final Settings DEFAULTS = new Settings(Map.of());

    public Settings {
        values.forEach((key, text) -> Keys.named(key).parse(text));
        values = Collections.unmodifiableMap(new TreeMap<>(values));
    }

    public <T> T get(Setting<T> setting) {
        String text = values.get(setting.key());
        return text == null ? setting.defaultValue() : setting.parse(text);
    }

    /** These settings, overridden by the others. */
    public Settings with(Settings others) {
        Map<String, String> merged = new TreeMap<>(values);
        merged.putAll(others.values);
        return new Settings(merged);
    }

    public <T> Settings with(Setting<T> setting, T value) {
        return with(new Settings(Map.of(setting.key(), String.valueOf(value))));
    }
}
