package dev.lanyard.supervisor.data;

import dev.lanyard.files.OwnerOnly;
import dev.lanyard.storage.project.GameFolder;
import dev.lanyard.storage.project.GameIdentity;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.Stream;

/** The note that ties a game to its data folder, in a file named by the id. {@code game} is where it last ran. */
record KnownGame(String id, Path game, Path data, GameIdentity identity) {
    private static final String SUFFIX = ".properties";

    /** The latest written first. {@code games} is the folder of the data folders. */
    static List<KnownGame> all(Path games) {
        return Stream.ofNullable(folderIn(games).toFile().listFiles((folder, name) -> name.endsWith(SUFFIX)))
                .flatMap(Stream::of)
                .sorted(Comparator.comparingLong(file -> -file.lastModified()))
                .flatMap(file -> read(file.toPath(), games).stream())
                .toList();
    }

    private static Optional<KnownGame> read(Path file, Path games) {
        Properties values = new Properties();
        try (Reader text = Files.newBufferedReader(file)) {
            values.load(text);
            if (!values.containsKey("game") || !values.containsKey("data")) {
                return Optional.empty();
            }
            return Optional.of(new KnownGame(
                    ("" + file.getFileName()).replace(SUFFIX, ""),
                    Path.of(values.getProperty("game", "")),
                    games.resolve(values.getProperty("data", "")),
                    new GameIdentity(values.getProperty("project", ""), values.getProperty("contents", ""))));
        } catch (IOException | IllegalArgumentException damaged) {
            // Its data folder is then found by the game's path, or offered as saves without a game.
            return Optional.empty();
        }
    }

    void write(Path games) throws IOException {
        Properties values = new Properties();
        values.setProperty("game", game.toString());
        // Relative if it can be, so that the user's Lanyard folder can move as well.
        values.setProperty("data", (data.startsWith(games) ? games.relativize(data) : data).toString());
        values.setProperty("project", identity.project());
        values.setProperty("contents", identity.contents());
        Path draft = Files.createTempFile(OwnerOnly.createDirectories(folderIn(games)), id, ".tmp");
        try {
            try (Writer text = Files.newBufferedWriter(draft)) {
                values.store(text, "Which data folder a game uses.");
            }
            Files.move(draft, draft.resolveSibling(id + SUFFIX), StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(draft);
        }
    }

    /** Whether the game is still where it last ran, and not just a link to it or another game. */
    boolean isInPlace() {
        try {
            boolean prebuilt = !identity.contents().isEmpty();
            return game.toRealPath().toString().equals(game.toString())
                    && (prebuilt || GameFolder.at(game).isPresent())
                    && GameIdentity.idOf(game).orElse(id).equals(id);
        } catch (IOException gone) {
            return false;
        }
    }

    private static Path folderIn(Path games) {
        return games.resolveSibling("known-games");
    }
}
