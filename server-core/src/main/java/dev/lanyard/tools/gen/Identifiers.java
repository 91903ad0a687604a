package dev.lanyard.tools.gen;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Collectors;

/** The names of one scope. They start with a capital, which no keyword of C# or JavaScript does. */
final class Identifiers {
    private final Set<String> taken;

    Identifiers(String... reserved) {
        taken = new HashSet<>(List.of(reserved));
    }

    /** The name, with an underscore after it if it is taken, as protoc does. */
    String claim(String wanted) {
        String name = wanted;
        while (!taken.add(name)) {
            name += "_";
        }
        return name;
    }

    /** {@code roomId} as {@code RoomId}. */
    static String pascal(String name) {
        // Java allows currency signs in a name and C# does not; C# keeps names that start with two underscores.
        String legal = name.replaceAll("\\p{Sc}", "_").replaceFirst("^_+", "_");
        int first = legal.codePointAt(0);
        return Character.toString(Character.toUpperCase(first)) + legal.substring(Character.charCount(first));
    }

    /** {@code RED_TEAM} as {@code RedTeam}. */
    static String constant(String name) {
        if (!name.matches("[A-Z][A-Z0-9_]*")) {
            return pascal(name);
        }
        return Arrays.stream(name.toLowerCase(Locale.ROOT).split("_+", 0))
                .map(Identifiers::pascal)
                .collect(Collectors.joining());
    }
}
