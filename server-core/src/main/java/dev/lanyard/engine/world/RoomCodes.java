package dev.lanyard.engine.world;

import dev.lanyard.wire.Names;
import java.util.Locale;
import java.util.Set;
import java.util.random.RandomGenerator;

/** The codes of private rooms, made to be read aloud and typed on a phone. */
final class RoomCodes {
    /** No vowels, so that none spells a word, and nothing that looks like another character. */
    private static final String ALPHABET = "BCDFGHJKMNPQRSTVWXZ23456789";

    private static final int LENGTH = 5;

    private RoomCodes() {}

    static String unused(RandomGenerator random, Set<String> taken) {
        StringBuilder code = new StringBuilder();
        while (code.length() < LENGTH || taken.contains(code.toString())) {
            code.setLength(code.length() % LENGTH);
            code.append(ALPHABET.charAt((int) Long.remainderUnsigned(random.nextLong(), ALPHABET.length())));
        }
        return code.toString();
    }

    /** A code as it was typed: in any case, with spaces or dashes, or in full-width characters. */
    static String tidy(String typed) {
        return typed.length() > 4 * LENGTH
                ? ""
                : Names.key(typed).replaceAll("[\\s-]", "").toUpperCase(Locale.ROOT);
    }
}
