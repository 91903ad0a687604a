package dev.lanyard.supervisor.data;

import dev.lanyard.storage.project.GameFolder;
import dev.lanyard.storage.project.GameIdentity;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Which data folder is a game's own. It follows a game that has moved, and is never one that another game uses. */
final class DataChoice {
    final Path games;
    final Path game;
    final List<KnownGame> known;

    /** The id in the game's folder, if it has one. */
    final Optional<String> id;

    /** Null if this is the game's first start. */
    final @Nullable KnownGame own;

    /** Only looks: nothing is written before {@link #remember}. {@code game} is a real path. */
    DataChoice(Path games, Path game) {
        this.games = games;
        this.game = game;
        known = KnownGame.all(games);
        id = GameIdentity.idOf(game);
        own = find();
    }

    private @Nullable KnownGame find() {
        Optional<KnownGame> sameId = sameId();
        if (sameId.isPresent()
                && (sameId.get().game().equals(game) || !sameId.get().isInPlace())) {
            return sameId.get();
        }
        if (id.isPresent() && sameId.isEmpty()) {
            // A new game, even if it has taken the place of one that moved away.
            return null;
        }
        return first(other -> other.game().equals(game))
                .or(() -> GameFolder.at(game).isPresent() ? Optional.empty() : movedPrebuilt())
                .orElse(null);
    }

    /** This game as it last ran, or the one that it is a copy of. */
    Optional<KnownGame> sameId() {
        return id.flatMap(own -> first(other -> other.id().equals(own)));
    }

    private Optional<KnownGame> first(Predicate<KnownGame> condition) {
        return known.stream().filter(condition).findFirst();
    }

    /** A known game that has left its place and had these classes, or (if rebuilt) this name and package. */
    private Optional<KnownGame> movedPrebuilt() {
        List<KnownGame> gone = known.stream()
                .filter(other -> !other.identity().contents().isEmpty() && !other.isInPlace())
                .toList();
        if (gone.isEmpty()) {
            return Optional.empty();
        }
        GameIdentity identity = GameIdentity.of(game);
        Predicate<KnownGame> sameClasses = other -> other.identity().equals(identity);
        Predicate<KnownGame> sameName = other -> other.identity().project().equals(identity.project())
                && Launch.nameOf(other.game()).equals(Launch.nameOf(game));
        return Stream.of(sameClasses.and(sameName), sameClasses, sameName)
                .map(match -> gone.stream().filter(match).toList())
                .filter(matches -> !matches.isEmpty())
                .findFirst()
                .filter(matches -> matches.size() == 1)
                .map(matches -> matches.get(0));
    }

    Path data() {
        if (own != null) {
            return own.data();
        }
        // Two games of one name in different places must not share their saves.
        String name = Launch.nameOf(game) + "-"
                + HexFormat.of().toHexDigits(game.toString().hashCode());
        Path folder = games.resolve(name);
        for (int number = 2; userOf(folder).isPresent(); number++) {
            folder = games.resolve(name + "-" + number);
        }
        return folder;
    }

    Optional<KnownGame> userOf(Path data) {
        return first(other -> other.data().equals(data));
    }

    /** Ties the game, where it is now, to this data folder. A copy gets an id of its own. */
    void remember(Path data) throws IOException {
        String kept = own != null
                ? own.id()
                : id.filter(unused -> sameId().isEmpty())
                        .orElseGet(() -> UUID.randomUUID().toString());
        KnownGame now = new KnownGame(kept, game, data, GameIdentity.of(game));
        // In this order, a failure between the two leaves a game that is found by its path.
        if (!now.equals(own)) {
            now.write(games);
        }
        GameIdentity.mark(game, kept);
    }
}
