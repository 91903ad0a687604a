package dev.lanyard.clients;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.harness.Programs;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

/** Generates the clients' codes and ids. They are checked in, so that the Unity package works straight from Git. */
class ClientConstantsTest {
    private static final Pattern GENERATED = Pattern.compile(
            "(?s)// Generated from the server's constants[^\n]*\n(.*?)( *)// End of the generated constants");

    @Test
    void theClientsHaveTheServersCodes() throws IOException, IllegalAccessException {
        Map<String, Integer> codes = constants(Codes.class);
        // These two bound a range, and are not codes.
        codes.remove("FIRST_GAME_CODE");
        codes.remove("LAST_GAME_CODE");

        check("unity/Runtime/Core/Codes.cs", codes, "public const int %s = %s;", name -> camelCase("_" + name));
        check("web/src/notice.js", codes, "%s: %s,", ClientConstantsTest::camelCase);
    }

    @Test
    void theClientsHaveTheServersIdsAndLimits() throws IOException, IllegalAccessException {
        Map<String, Integer> wire = constants(Wire.class);
        wire.put("DEFAULT_PORT", Settings.DEFAULTS.get(Keys.PORT));

        check("unity/Runtime/Core/Wire.cs", wire, "public const int %s = %s;", name -> camelCase("_" + name));
        check("web/src/wire.js", wire, "export const %s = %s;", name -> name);
    }

    private static void check(String file, Map<String, Integer> constants, String line, UnaryOperator<String> spelling)
            throws IOException {
        Path path = Programs.ROOT.resolve("clients").resolve(file);
        String text = Files.readString(path).replace("\r\n", "\n");
        Matcher region = GENERATED.matcher(text);
        assertThat(region.find()).as("%s marks where its constants go", file).isTrue();
        String expected = constants.entrySet().stream()
                .sorted(Map.Entry.<String, Integer>comparingByValue().thenComparing(Map.Entry.comparingByKey()))
                .map(each -> region.group(2) + line.formatted(spelling.apply(each.getKey()), each.getValue()) + "\n")
                .collect(Collectors.joining());
        if (Boolean.getBoolean("regenerate")) {
            Files.writeString(path, text.substring(0, region.start(1)) + expected + text.substring(region.end(1)));
        } else {
            assertThat(region.group(1))
                    .as("clients/%s is stale. Run: ./mvnw test -Dtest=ClientConstantsTest -Dregenerate", file)
                    .isEqualTo(expected);
        }
    }

    private static Map<String, Integer> constants(Class<?> type) throws IllegalAccessException {
        Map<String, Integer> constants = new HashMap<>();
        for (Field field : type.getFields()) {
            constants.put(field.getName(), field.getInt(null));
        }
        return constants;
    }

    private static String camelCase(String name) {
        return Pattern.compile("_(.)")
                .matcher(name.toLowerCase(Locale.ROOT))
                .replaceAll(initial -> initial.group(1).toUpperCase(Locale.ROOT));
    }
}
