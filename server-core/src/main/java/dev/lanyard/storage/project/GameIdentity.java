package dev.lanyard.storage.project;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.ProviderNotFoundException;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What a game can be known by once its path has changed. A part is empty if the game has none.
 *
 * @param project what its copies and later versions share: a folder's Maven artifact, or a prebuilt game's top package
 * @param contents a hash of a prebuilt game's classes
 */
public record GameIdentity(String project, String contents) {
    private static final Pattern ARTIFACT = Pattern.compile("<artifactId>([\\w.-]+)</artifactId>");
    private static final Pattern ID = Pattern.compile("[0-9a-f-]{36}");

    public static GameIdentity of(Path game) {
        try {
            return GameFolder.at(game).isPresent() ? new GameIdentity(artifactOf(game), "") : ofPrebuilt(game);
        } catch (IOException | ProviderNotFoundException unreadable) {
            return new GameIdentity("", "");
        }
    }

    private static String artifactOf(Path game) throws IOException {
        Matcher artifact = ARTIFACT.matcher(
                Files.readString(game.resolve("pom.xml"), ISO_8859_1).replaceFirst("(?s)<parent>.*?</parent>", ""));
        return artifact.find() ? artifact.group(1) : "";
    }

    private static GameIdentity ofPrebuilt(Path game) throws IOException {
        try (FileTree files = FileTree.open(game)) {
            List<String> classes = files.names(".class");
            String top = classes.stream()
                    .filter(name -> !name.contains("-"))
                    .map(name -> name.substring(0, name.lastIndexOf('/') + 1))
                    .min(Comparator.comparingInt(String::length))
                    .orElse("");
            return new GameIdentity(top, classes.isEmpty() ? "" : Fingerprint.of(files, ".class"));
        }
    }

    /** The id that a game folder was marked with. It goes along in a move or a copy, and not in a clone. */
    public static Optional<String> idOf(Path game) {
        try {
            return Optional.of(Files.readString(idFile(game)).strip()).filter(ID.asMatchPredicate());
        } catch (IOException none) {
            return Optional.empty();
        }
    }

    /** Gives a game folder an id, which is a UUID. Nothing is written to a prebuilt game. */
    public static void mark(Path game, String id) throws IOException {
        if (GameFolder.at(game).isPresent()) {
            FileTree.write(idFile(game).resolveSibling(".gitignore"), "*\n".getBytes(UTF_8));
            FileTree.write(idFile(game), id.getBytes(UTF_8));
        }
    }

    private static Path idFile(Path game) {
        return new GameFolder(game).own().resolve("local/id");
    }
}
