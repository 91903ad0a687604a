package dev.lanyard.gateway.web;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.util.concurrent.TimeUnit;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** Where the web files are. Nothing stays open between requests, so that the game can be rebuilt meanwhile. */
sealed interface WebRoot {
    String NAME = "web";

    static WebRoot of(Path game) {
        return Files.isDirectory(game) ? new Folder(game.resolve(NAME)) : new Jar(game);
    }

    boolean exists() throws IOException;

    /** The file at a path that {@link WebPaths} allows, or null if there is none. */
    @Nullable
    WebFile open(String path) throws IOException;

    record Folder(Path folder) implements WebRoot {
        @Override
        public boolean exists() {
            return Files.isDirectory(folder);
        }

        @Override
        public @Nullable WebFile open(String path) throws IOException {
            Path root;
            Path file;
            try {
                root = folder.toRealPath();
                file = root.resolve(path).toRealPath();
            } catch (IOException | InvalidPathException noSuchFile) {
                return null;
            }
            // A link, or one of Windows' short names, can stand for something outside or hidden.
            if (!file.startsWith(root)
                    || !WebPaths.isAllowed(root.relativize(file).toString().replace(File.separatorChar, '/'))) {
                return null;
            }
            BasicFileAttributes facts = Files.readAttributes(file, BasicFileAttributes.class);
            if (!facts.isRegularFile()) {
                return null;
            }
            FileTime modified = facts.lastModifiedTime();
            InputStream content = Files.newInputStream(file);
            return new WebFile(facts.size(), modified.toMillis(), modified.to(TimeUnit.NANOSECONDS), content, content);
        }
    }

    record Jar(Path jar) implements WebRoot {
        @Override
        public boolean exists() throws IOException {
            try (ZipFile zip = new ZipFile(jar.toFile())) {
                return zip.stream().anyMatch(entry -> entry.getName().startsWith(NAME + "/"));
            }
        }

        @Override
        public @Nullable WebFile open(String path) throws IOException {
            // Reproducible builds give every entry the same date for ever, so the jar's own counts.
            long modified = Files.getLastModifiedTime(jar).toMillis();
            ZipFile zip = new ZipFile(jar.toFile());
            ZipEntry entry = zip.getEntry(NAME + "/" + path);
            if (entry == null || entry.isDirectory()) {
                zip.close();
                return null;
            }
            return new WebFile(entry.getSize(), modified, entry.getCrc(), zip.getInputStream(entry), zip);
        }
    }
}
