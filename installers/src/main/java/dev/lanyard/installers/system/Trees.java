package dev.lanyard.installers.system;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;

/** Folders, with all that is in them. */
public final class Trees {
    private Trees() {}

    /** The folder and everything below it, each folder before its content. Links are not followed. */
    public static List<Path> walk(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.sorted().toList();
        }
    }

    public static List<Path> files(Path folder) throws IOException {
        return walk(folder).stream()
                .filter(path -> Files.isRegularFile(path, LinkOption.NOFOLLOW_LINKS))
                .toList();
    }

    /** Copies a folder or a file, also out of a zip's file system, and makes the folders above the copy. */
    public static void copy(Path from, Path to) throws IOException {
        for (Path file : files(from)) {
            Path copy = to.resolve(from.relativize(file).toString());
            Files.createDirectories(copy.resolveSibling(""));
            Files.copy(file, copy, StandardCopyOption.REPLACE_EXISTING);
        }
    }

    public static void setWritable(Path folder, boolean writable) throws IOException {
        for (Path path : walk(folder)) {
            if (!Files.isSymbolicLink(path)) {
                path.toFile().setWritable(writable, writable);
            }
        }
    }

    public static void delete(Path folder) throws IOException {
        if (Files.exists(folder)) {
            setWritable(folder, true);
            List<Path> paths = walk(folder);
            for (int i = paths.size() - 1; i >= 0; i--) {
                Files.delete(paths.get(i));
            }
        }
    }
}
