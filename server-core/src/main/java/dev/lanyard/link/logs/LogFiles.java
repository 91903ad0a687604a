package dev.lanyard.link.logs;

import dev.lanyard.admin.LogLine;
import dev.lanyard.files.OwnerOnly;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;

/**
 * {@code NAME.log}, and behind it {@code NAME.1.log} and so on, older with each number. Logback's rolling policies are
 * not used because they read the folder's path as a pattern, which a user's folder with a % in it breaks.
 */
public final class LogFiles {
    private final Path folder;
    private final String name;
    private final long maxBytes;
    private final int kept;
    private final LogFormat format = LogFormat.forFile();
    private volatile boolean written;

    /** No file is made until there are lines. */
    public LogFiles(Path dataFolder, String name, Settings settings) {
        this.folder = folderIn(dataFolder);
        this.name = name;
        this.maxBytes = (long) settings.get(Keys.LOG_FILE_MB) << 20;
        this.kept = settings.get(Keys.LOG_FILES);
    }

    public static Path folderIn(Path dataFolder) {
        return dataFolder.resolve("logs");
    }

    /** Whether the file has gone since it was written to. */
    public boolean wasRemoved() {
        return written && Files.notExists(file(0));
    }

    /**
     * Appends lines whose control characters are already spelled out. The file is opened for each batch, so they reach
     * it even if it has been removed or replaced.
     */
    public void write(List<LogLine> lines) throws IOException {
        long size = Files.exists(file(0)) ? Files.size(file(0)) : 0;
        ByteArrayOutputStream batch = new ByteArrayOutputStream();
        for (LogLine line : lines) {
            byte[] bytes = format.format(line).getBytes(StandardCharsets.UTF_8);
            if (size + batch.size() + bytes.length > maxBytes) {
                append(batch);
                rotate();
                size = 0;
            }
            batch.writeBytes(bytes);
        }
        append(batch);
    }

    private void append(ByteArrayOutputStream batch) throws IOException {
        if (!written || wasRemoved()) {
            OwnerOnly.createDirectories(folder);
            OwnerOnly.createFile(file(0));
        }
        Files.write(file(0), batch.toByteArray(), StandardOpenOption.APPEND);
        written = true;
        batch.reset();
    }

    private void rotate() throws IOException {
        written = false;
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
