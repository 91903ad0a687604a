package dev.lanyard.recording;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/** Zips what a teammate needs to look into a playtest. Settings and databases, which hold secrets, stay out. */
public final class PlaytestExport {
    private static final List<String> SOURCES = List.of("src", "lib", "pom.xml");

    /** Unfinished files, and those with secrets, in case the data folder is inside the game's. */
    private static final List<String> SKIPPED = List.of(".part", "/lanyard.toml", "/admin.endpoint", "/accounts.db");

    private PlaytestExport() {}

    /** Writes the file whole or not at all. A game that is no game folder goes in as it is. */
    public static void write(Path file, Path recordings, Path logs, Path game) throws IOException {
        Path draft = file.resolveSibling(file.getFileName() + ".part");
        try {
            try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
                for (RecordingFile recording : RecordingFile.in(recordings)) {
                    add(zip, recording.path(), "recordings/" + recording.path().getFileName());
                }
                add(zip, logs, "logs");
                if (Files.isDirectory(game.resolve("src"))) {
                    for (String part : SOURCES) {
                        add(zip, game.resolve(part), "game/" + part);
                    }
                } else {
                    add(zip, game, "game/" + game.getFileName());
                }
            }
            Files.move(draft, file, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    private static void add(ZipOutputStream zip, Path source, String name) throws IOException {
        if (Files.isRegularFile(source) && SKIPPED.stream().noneMatch(name::endsWith)) {
            zip.putNextEntry(new ZipEntry(name));
            Files.copy(source, zip);
        } else if (Files.isDirectory(source, LinkOption.NOFOLLOW_LINKS)) {
            try (Stream<Path> children = Files.list(source)) {
                for (Path child : children.sorted().toList()) {
                    add(zip, child, name + "/" + child.getFileName());
                }
            }
        }
    }
}
