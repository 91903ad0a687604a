package dev.lanyard.tools.cli;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.ProblemException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A save as {@code ctl} prints it and takes it back: its JSON, with the version that was read as the first key. */
final class SaveFiles {
    private static final Pattern VERSION = Pattern.compile("\\A\\s*\\{\\s*\"@version\"\\s*:\\s*\"([^\"]*)\"\\s*?,?");

    private SaveFiles() {}

    static String print(Detail.SaveText save) {
        if (!save.json().startsWith("{")) {
            return save.json();
        }
        String fields = save.json().substring(1);
        StringBuilder text = new StringBuilder("{\n  \"@version\": \"" + save.version() + "\"");
        text.append(fields.strip().equals("}") ? "" : ",");
        // As escapes, since a terminal or a redirection may have an encoding that lacks some characters.
        fields.chars().forEach(each -> text.append(each < 0x7F ? Character.toString(each) : "\\u%04x".formatted(each)));
        return text.toString();
    }

    static Command edit(String name, String file) {
        String text;
        try {
            text = decode(Files.readAllBytes(Path.of(file)));
        } catch (IOException | InvalidPathException e) {
            throw new ProblemException(
                    file + " cannot be read (" + e + ").", "Name a JSON file in UTF-8, such as save-show prints.");
        }
        Matcher version = VERSION.matcher(text);
        if (!version.find()) {
            return new Command.EditSave(name, text, "");
        }
        // The lines keep their numbers, for the message about a mistake.
        return new Command.EditSave(
                name, "{" + version.group().replaceAll("[^\n]", "") + text.substring(version.end()), version.group(1));
    }

    /** Windows PowerShell redirects in UTF-16, and Notepad may add a byte order mark. */
    private static String decode(byte[] bytes) throws IOException {
        boolean wide = bytes.length > 1 && bytes[0] == (byte) 0xFF && bytes[1] == (byte) 0xFE;
        return (wide ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_8)
                .newDecoder()
                .decode(ByteBuffer.wrap(bytes))
                .toString()
                .replaceFirst("^\\x{FEFF}", "");
    }
}
