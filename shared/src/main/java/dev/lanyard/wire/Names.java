package dev.lanyard.wire;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;

/** The rules for players' names. */
public final class Names {
    private static final int MAX_CHARACTERS = 32;

    /** No form of 32 characters is longer than this, so longer text is refused before it is normalised. */
    private static final int MAX_TYPED_LENGTH = 256;

    private static final java.util.regex.Pattern INVISIBLE = java.util.regex.Pattern.compile("\\p{Cf}");

    private Names() {}

    /** What two spellings of one name share: case, surrounding spaces, Unicode form and invisible marks are gone. */
    public static String key(String name) {
        String plain = Normalizer.normalize(INVISIBLE.matcher(name).replaceAll(""), Normalizer.Form.NFKC);
        // Down, up and down again, so that ẞ, ß and ss meet, as do the two small sigmas.
        String folded = plain.toLowerCase(Locale.ROOT).toUpperCase(Locale.ROOT).toLowerCase(Locale.ROOT);
        return Normalizer.normalize(folded, Normalizer.Form.NFKC).strip();
    }

    /** Why this cannot be a name, if it cannot. */
    public static Optional<String> problem(String name) {
        if (name.length() > MAX_TYPED_LENGTH || key(name).isEmpty() || characters(name) > MAX_CHARACTERS) {
            return Optional.of("A name has 1 to " + MAX_CHARACTERS + " characters.");
        }
        if (name.codePoints().anyMatch(Names::isControl)) {
            return Optional.of("A name cannot contain control characters.");
        }
        return Optional.empty();
    }

    private static long characters(String name) {
        return Normalizer.normalize(name.strip(), Normalizer.Form.NFC)
                .codePoints()
                .count();
    }

    /** Whether a character steers a terminal or the direction of text, breaks a line, or is half of a pair. */
    public static boolean isControl(int character) {
        int type = Character.getType(character);
        return type == Character.CONTROL
                || type == Character.SURROGATE
                || type == Character.LINE_SEPARATOR
                || type == Character.PARAGRAPH_SEPARATOR
                || (character >= 0x202A && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }
}
