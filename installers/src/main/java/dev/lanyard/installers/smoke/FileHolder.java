package dev.lanyard.installers.smoke;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Reads a folder's files and keeps them open, as a virus scanner or a backup does. Windows then cannot delete them. */
final class FileHolder implements AutoCloseable {
    private final Path folder;
    private final Map<File, InputStream> held = new HashMap<>();

    FileHolder(Path folder) {
        this.folder = folder;
    }

    /** Unlike a walk of the tree, this does not fail if a file goes meanwhile. */
    static List<File> filesIn(File folder) {
        return Stream.ofNullable(folder.listFiles())
                .flatMap(Arrays::stream)
                .flatMap(file -> file.isDirectory() ? filesIn(file).stream() : Stream.of(file))
                .toList();
    }

    /** Opens the files that are new, and reads what is new in all. */
    void read() throws IOException {
        for (File file : filesIn(folder.toFile())) {
            try {
                if (!held.containsKey(file)) {
                    // Files.newInputStream would let others delete the file.
                    held.put(file, new FileInputStream(file));
                }
                held.get(file).transferTo(OutputStream.nullOutputStream());
            } catch (IOException goneOrLocked) {
                held.remove(file);
            }
        }
    }

    @Override
    public void close() throws IOException {
        for (InputStream file : held.values()) {
            file.close();
        }
        held.clear();
    }
}
