package dev.lanyard.supervisor.data;

import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.files.FileTree;
import dev.lanyard.files.OwnerOnly;
import dev.lanyard.storage.project.GameFolder;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;

/**
 * Zips what a teammate needs to look into a playtest, and to run its game. Settings and databases, which hold secrets,
 * stay out.
 */
public final class PlaytestExport {
    private static final List<String> PARTS = List.of("src", "lib", GameFolder.DATA, "web", "pom.xml");

    /** Left out at any depth, since the game's folder may hold any data folder. */
    private static final Pattern SECRET_NAMES =
            Pattern.compile("lanyard\\.toml|admin\\.endpoint|(accounts|saves)\\.db.*");

    /** Left out of this server's data folder, which may also be the game's own folder, or its {@code data/}. */
    private static final Pattern SERVER_FILES = Pattern.compile(
            "(logs|recordings|journal|flight|backups|native)/.*|[^/]*\\.(db|sqlite|lock|tmp|pem|key)([.-][^/]*)?");

    private final ZipOutputStream zip;
    private final Path data;
    private final List<Path> ownFiles;

    private PlaytestExport(ZipOutputStream zip, Path data, List<Path> ownFiles) {
        this.zip = zip;
        this.data = data;
        this.ownFiles = ownFiles;
    }

    /** Writes the file whole or not at all. A game that is no game folder goes in as it is. */
    public static void write(Path file, Path recordings, Path logs, Path game) throws IOException {
        Path draft = OwnerOnly.createFile(file.resolveSibling(file.getFileName() + ".part"));
        try {
            try (ZipOutputStream zip = new ZipOutputStream(new BufferedOutputStream(Files.newOutputStream(draft)))) {
                PlaytestExport export =
                        new PlaytestExport(zip, real(logs.resolveSibling("")), List.of(real(draft), real(file)));
                for (RecordingFile recording : RecordingFile.in(recordings)) {
                    export.add(
                            recording.path(), "recordings/" + recording.path().getFileName());
                }
                for (String name : FileTree.folder(logs).names(".log")) {
                    export.add(logs.resolve(name), "logs/" + name);
                }
                if (GameFolder.at(game).isPresent()) {
                    for (String part : PARTS) {
                        export.addOfGame(game, game.resolve(part), "game/" + part);
                    }
                } else {
                    export.addOfGame(game, game, "game/" + game.getFileName());
                }
            }
            Files.move(draft, file, StandardCopyOption.REPLACE_EXISTING);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Follows links as a build does, and in {@code web/} as the web server does: not out of it. */
    private void addOfGame(Path game, Path source, String entry) throws IOException {
        if (Files.isRegularFile(source)) {
            add(source, entry);
        }
        Path web = game.resolve("web");
        for (String name : FileTree.folder(source).names("")) {
            Path file = source.resolve(name);
            Path real = real(file);
            if (!isPrivate(real) && (!file.startsWith(web) || real.startsWith(real(web)))) {
                add(file, entry + "/" + name);
            }
        }
    }

    private boolean isPrivate(Path file) {
        return ownFiles.contains(file)
                || SECRET_NAMES.matcher("" + file.getFileName()).matches()
                || (file.startsWith(data)
                        && SERVER_FILES
                                .matcher(data.relativize(file).toString().replace(File.separatorChar, '/'))
                                .matches());
    }

    private void add(Path file, String entry) throws IOException {
        try (InputStream content = Files.newInputStream(file)) {
            zip.putNextEntry(new ZipEntry(entry));
            content.transferTo(zip);
        } catch (NoSuchFileException gone) {
            // Logs are rotated, and old recordings deleted, while this runs.
        }
    }

    private static Path real(Path path) throws IOException {
        return Files.exists(path) ? path.toRealPath() : path;
    }
}
