package dev.lanyard.supervisor.data;

import dev.lanyard.storage.project.GameIdentity;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds saves in other data folders that a game's user may be expecting, so that it never starts empty in silence. */
final class OtherSaves {
    private static final Pattern FOLDER_NAME = Pattern.compile("(.*)-[0-9a-f]{8}(-\\d+)?");
    private static final int MAX_NAMED = 3;

    private final DataChoice choice;
    private final Path data;

    OtherSaves(DataChoice choice) {
        this.choice = choice;
        data = choice.data();
    }

    /** What to tell the user: at a game's first start, and again for as long as it has saved nothing. */
    Optional<String> notice() {
        boolean first = choice.own == null;
        Optional<KnownGame> original = choice.sameId().filter(other -> first);
        if (original.isPresent()) {
            return Optional.of("This game is a copy of " + original.get().game()
                    + ", so it has saves and settings of its own. To share the original's, "
                    + howToUse(original.get().data()));
        }
        if (!first && hasSaves(data)) {
            return Optional.empty();
        }
        List<Path> others = others();
        GameIdentity identity = GameIdentity.of(choice.game);
        List<Path> found =
                others.stream().filter(other -> isRelated(other, identity)).toList();
        if (found.isEmpty() && first && choice.id.isEmpty() && !hasSaves(data)) {
            // It may have been renamed before it had an id, and then any saves without a game could be its own.
            found = others.stream()
                    .filter(other ->
                            choice.userOf(other).filter(KnownGame::isInPlace).isEmpty())
                    .toList();
        }
        return found.isEmpty() ? Optional.empty() : Optional.of(offer(found));
    }

    private String offer(List<Path> found) {
        String named = found.stream().limit(MAX_NAMED).map(this::describe).collect(Collectors.joining(", "));
        return (hasSaves(data) ? "This game's saves are in " + data : "This game has no saves yet")
                + ". If it was moved or copied, its earlier saves may be in " + named
                + (found.size() > MAX_NAMED ? " or " + (found.size() - MAX_NAMED) + " more beside them" : "")
                + ". To use " + (found.size() == 1 ? "those, " : "the first, ") + howToUse(found.get(0));
    }

    private String describe(Path other) {
        return other
                + choice.userOf(other)
                        .map(user -> (user.isInPlace() ? " (used by " : " (last used by ") + user.game() + ")")
                        .orElse("");
    }

    private static String howToUse(Path other) {
        return "start it once with --data \"" + other + "\" --remember";
    }

    /** The latest used first. Those of bundled games have no hash in their names. */
    private List<Path> others() {
        Stream<Path> usual = Stream.ofNullable(choice.games.toFile().listFiles())
                .flatMap(Stream::of)
                .filter(folder -> FOLDER_NAME.matcher(folder.getName()).matches())
                .map(File::toPath);
        return Stream.concat(usual, choice.known.stream().map(KnownGame::data))
                .distinct()
                .filter(other -> !other.equals(data) && hasSaves(other))
                .sorted(Comparator.comparingLong(other -> -other.toFile().lastModified()))
                .toList();
    }

    private boolean isRelated(Path other, GameIdentity identity) {
        Matcher folder = FOLDER_NAME.matcher("" + other.getFileName());
        Stream<String> theirs = Stream.concat(
                folder.matches() ? Stream.of(folder.group(1)) : Stream.empty(),
                choice.userOf(other).stream()
                        .flatMap(user -> Stream.of(
                                Launch.nameOf(user.game()), user.identity().project())));
        List<String> ours = List.of(plain(Launch.nameOf(choice.game)), plain(identity.project()));
        return theirs.map(OtherSaves::plain).anyMatch(name -> !name.isEmpty() && ours.contains(name));
    }

    /** A folder called "My Game" has the artifact my-game. A package keeps its slashes, and so matches no name. */
    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}/]", "");
    }

    private static boolean hasSaves(Path data) {
        return Files.exists(data.resolve("saves.db")) || Files.exists(data.resolve("accounts.db"));
    }
}
