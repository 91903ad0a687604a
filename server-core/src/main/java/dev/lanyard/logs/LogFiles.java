package dev.lanyard.logs;

import dev.lanyard.admin.LogLine;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code NAME.log}, and behind it {@code NAME.1.log} and so on, older with each number. Logback's rolling policies are
 * not used because they read the folder's path as a pattern, which a user's folder with a % in it breaks.
 */
public final class LogFiles implements Closeable {
    private final Path folder;
    private final String name;
    private final long maxBytes;
    private final int kept;
    private final LogFormat format = LogFormat.forFile();
    private @Nullable OutputStream out;
    private long size;

    /** Nothing is opened until there are lines. */
    public LogFiles(Path dataFolder, String name, Settings settings) {
        this.folder = folderIn(dataFolder);
        this.name = name;
        this.maxBytes = (long) settings.get(Keys.LOG_FILE_MB) << 20;
        this.kept = settings.get(Keys.LOG_FILES);
    }

    public static Path folderIn(Path dataFolder) {
        return dataFolder.resolve("logs");
    }

    /** Appends lines whose control characters are already spelled out. */
    public void write(List<LogLine> lines) throws IOException {
        for (LogLine line : lines) {
            byte[] bytes = format.format(line).getBytes(StandardCharsets.UTF_8);
            OutputStream file = open();
            if (size + bytes.length > maxBytes) {
                rotate();
                file = open();
            }
            file.write(bytes);
            size += bytes.length;
        }
        if (out != null) {
            out.flush();
        }
    }

    @Override
    public void close() throws IOException {
        OutputStream file = out;
        out = null;
        if (file != null) {
            file.close();
        }
    }

    private OutputStream open() throws IOException {
        if (out == null) {
            Files.createDirectories(folder);
            out = new BufferedOutputStream(
                    Files.newOutputStream(file(0), StandardOpenOption.CREATE, StandardOpenOption.APPEND));
            size = Files.size(file(0));
        }
        return out;
    }

    private void rotate() throws IOException {
        close();
        // Windows refuses to move a file that a viewer has open. Finding that out first spares the older files.
        Path full = Files.move(file(0), folder.resolve(name + ".full"), StandardCopyOption.REPLACE_EXISTING);
        for (int age = kept - 1; age >= 1; age--) {
            if (Files.exists(file(age))) {
                Files.move(file(age), file(age + 1), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        Files.move(full, file(1), StandardCopyOption.REPLACE_EXISTING);
    }

    private Path file(int age) {
        return folder.resolve(age == 0 ? name + ".log" : name + "." + age + ".log");
    }
}
