package dev.lanyard.settings;

import java.util.Comparator;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;

/** Guesses which key someone meant. */
final class Spelling {
    private Spelling() {}

    /** A sentence, with a space before it, that suggests the nearest key; empty if none is near. */
    static String suggestion(String typed) {
        Set<String> pairs = pairs(typed);
        return Keys.all().stream()
                .map(Setting::key)
                .filter(key -> likeness(pairs, key) >= 0.5 || name(key).equalsIgnoreCase(name(typed)))
                .max(Comparator.comparing((String key) -> name(key).equalsIgnoreCase(name(typed)))
                        .thenComparingDouble(key -> likeness(pairs, key)))
                .map(key -> " Did you mean " + key + "?")
                .orElse("");
    }

    private static String name(String key) {
        return key.substring(key.lastIndexOf('.') + 1);
    }

    /** The share of neighbouring letters that both have (Dice's coefficient). */
    private static double likeness(Set<String> typed, String key) {
        Set<String> pairs = pairs(key);
        return 2.0 * pairs.stream().filter(typed::contains).count() / (pairs.size() + typed.size());
    }

    private static Set<String> pairs(String key) {
        String letters = key.toLowerCase(Locale.ROOT).replaceAll("[^a-z]", "");
        Set<String> pairs = new HashSet<>();
        for (int i = 1; i < letters.length(); i++) {
            pairs.add(letters.substring(i - 1, i + 1));
        }
        return pairs;
    }
}
