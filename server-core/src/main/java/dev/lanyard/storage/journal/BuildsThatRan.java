package dev.lanyard.storage.journal;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.GameException;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.storage.project.BuildStore;
import dev.lanyard.storage.project.GameClasses;
import dev.lanyard.storage.project.PrivateCopy;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The code on which a recording or a journal is looked at: the builds that ran, or the game's own for any that it does
 * not have. It is for one thread at a time.
 */
public final class BuildsThatRan implements Function<String, GameDefinition>, AutoCloseable {
    private final BuildStore store;
    private final Supplier<Path> game;
    private final @Nullable PrivateCopy unpacked;
    private final Map<String, GameClasses> opened = new HashMap<>();
    private final Map<GameClasses, GameDefinition> definitions = new HashMap<>();
    private @Nullable GameClasses own;
    private boolean agreed;
    private boolean ownForUntrusted;

    private BuildsThatRan(Path folder, Path trusted, Supplier<Path> game, @Nullable PrivateCopy unpacked) {
        store = new BuildStore(folder, trusted);
        this.game = game;
        this.unpacked = unpacked;
    }

    /** {@code trusted} is as for a {@link BuildStore}. {@code game} is asked only if a build is missing. */
    public static BuildsThatRan of(JournalFolder journals, Path trusted, Supplier<Path> game) {
        return new BuildsThatRan(journals.builds(), trusted, game, null);
    }

    public static BuildsThatRan of(RecordingFile recording, Path trusted, Supplier<Path> game) {
        PrivateCopy copy;
        try {
            copy = PrivateCopy.in(Path.of(System.getProperty("java.io.tmpdir")));
        } catch (IOException e) {
            throw new ProblemException(
                    "The recording's code cannot be unpacked (" + e + ").", "Make room in the temporary folder.");
        }
        try {
            recording.unpackBuilds(copy.folder());
        } catch (ProblemException e) {
            copy.close();
            throw e;
        }
        return new BuildsThatRan(copy.folder(), trusted, game, copy);
    }

    /** What the user has to agree to before these builds run; null if nothing. It runs none of their code. */
    public @Nullable String question(Collection<String> ids) {
        if (agreed) {
            return null;
        }
        if (!ownForUntrusted && ids.stream().anyMatch(this::isUntrusted)) {
            return "This holds code that was not built or run by you. Looking at it runs that code, which can do"
                    + " anything that you can.";
        }
        return ids.stream()
                .flatMap(id -> classes(id).sideEffects().inEvents().stream())
                .findFirst()
                .map(line -> "Looking replays the game, which repeats its side effects, many times over. " + line)
                .orElse(null);
    }

    /** The user has said yes to the question. No build is trusted beyond this object for that. */
    public void agree() {
        agreed = true;
    }

    /** Uses the game's own code in place of untrusted builds, and says whether any of these is one. */
    public boolean replaceUntrusted(Collection<String> ids) {
        ownForUntrusted = true;
        return ids.stream().anyMatch(this::isUntrusted);
    }

    private boolean isUntrusted(String id) {
        return !opened.containsKey(id) && store.isStored(id) && !store.isTrusted(id);
    }

    /** Throws {@link ProblemException} if it cannot be loaded, or if there is a question about it. */
    @Override
    public GameDefinition apply(String id) {
        String question = question(List.of(id));
        if (question != null) {
            throw new ProblemException(question, "Agree to that first.");
        }
        try {
            return definitions.computeIfAbsent(classes(id), classes -> new GameDefinition(classes.all()));
        } catch (GameException e) {
            throw new ProblemException("The code cannot be loaded: " + e.getMessage(), "Use the Lanyard that ran it.");
        }
    }

    public boolean hasSideEffects(String id) {
        return !classes(id).sideEffects().inEvents().isEmpty();
    }

    private GameClasses classes(String id) {
        return opened.computeIfAbsent(
                id,
                first -> store.isStored(id) && !(ownForUntrusted && isUntrusted(id)) ? store.open(id, agreed) : own());
    }

    private GameClasses own() {
        own = own != null ? own : GameClasses.open(game.get());
        return own;
    }

    @Override
    public void close() {
        opened.values().forEach(IOUtils::closeQuietly);
        IOUtils.closeQuietly(unpacked);
    }
}
