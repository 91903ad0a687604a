package dev.lanyard.settings;

import dev.lanyard.files.OwnerOnly;
import dev.lanyard.text.TextFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.tomlj.TomlArray;
import org.tomlj.TomlParseResult;

/** Reads and writes {@code lanyard.toml}. */
public final class SettingsFile {
    public static final String NAME = "lanyard.toml";

    private static final int MAX_BYTES = 1 << 20;

    private SettingsFile() {}

    /**
     * The values that the file sets; none if there is no file.
     *
     * @throws SettingsException naming the file and the line, if it cannot be read or has a wrong key or value
     */
    public static Settings read(Path file) {
        String text = Files.exists(file) ? text(file) : "";
        // Most files set nothing, and loading the parser is a good part of the server's start.
        if (text.lines().map(String::strip).allMatch(line -> line.isEmpty() || line.startsWith("#"))) {
            return Settings.DEFAULTS;
        }
        SettingsText document = new SettingsText(file, text);
        TomlParseResult toml = document.parse();
        Map<String, String> values = new HashMap<>();
        List<String> keys = new ArrayList<>(toml.dottedKeySet());
        keys.sort(Comparator.comparingInt(key -> SettingsText.lineOf(toml, key)));
        for (String key : keys) {
            try {
                values.put(key, valueOf(Keys.named(key), toml.get(key), document.line(SettingsText.lineOf(toml, key))));
            } catch (SettingsException wrong) {
                throw document.wrongAt(SettingsText.lineOf(toml, key), String.valueOf(wrong.getMessage()));
            }
        }
        return new Settings(values);
    }

    /** Refuses text that would silently differ from what was typed: nobody could then guess a password. */
    private static String valueOf(Setting<?> setting, @Nullable Object value, String line) {
        String typed = value instanceof TomlArray ? "[...]" : String.valueOf(value);
        if (new TextFile(typed).misreadLine().isPresent()) {
            throw new SettingsException("This line is not UTF-8. Save the file with the encoding UTF-8.");
        }
        Object parsed = setting.parse(typed);
        if (parsed instanceof String
                && !(value instanceof String)
                && !line.matches(".*=\\s*" + Pattern.quote(typed) + "\\s*([#,}].*)?")) {
            throw new SettingsException(setting.key() + " is text. Put quotes around its value.");
        }
        return parsed.toString();
    }

    /**
     * Makes the file set exactly these values, in one step, and keeps its comments and order. A new file lists every
     * other key in a comment, with its meaning.
     *
     * @throws SettingsException if the file is not TOML or cannot be written; it is then unchanged
     */
    public static void write(Path file, Settings settings) {
        boolean exists = Files.exists(file);
        String text = exists ? text(file) : template();
        if (exists || !settings.values().isEmpty()) {
            text = new SettingsText(file, text).with(settings);
        }
        try {
            Path target = exists ? file.toRealPath() : file.toAbsolutePath();
            Path folder = OwnerOnly.createDirectories(Objects.requireNonNull(target.getParent()));
            Path draft = Files.createTempFile(folder, "lanyard", ".tmp");
            try {
                OwnerOnly.restrict(draft);
                Files.writeString(draft, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
                Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw new SettingsException(file + " cannot be written (" + e + ").");
        }
    }

    private static String text(Path file) {
        try {
            if (Files.size(file) > MAX_BYTES) {
                throw new SettingsException(file + " is over 1 MB, which is too large for a settings file.");
            }
            return TextFile.read(file).text();
        } catch (IOException e) {
            throw new SettingsException(file + " cannot be read (" + e + ").");
        }
    }

    private static String template() {
        List<String> lines = new ArrayList<>();
        lines.add("# Lanyard's settings, with their defaults. To change one, remove the # before it.");
        for (Setting<?> setting : Keys.all()) {
            lines.add("");
            lines.add("# " + setting.meaning());
            lines.add("# " + SettingsText.assignment(setting.key(), setting.defaultValue()));
        }
        return String.join(System.lineSeparator(), lines) + System.lineSeparator();
    }
}
