package dev.lanyard.game.saves;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.state.Loaded;
import dev.lanyard.engine.state.Loss;
import dev.lanyard.engine.world.LoadedWorld;
import dev.lanyard.storage.database.Save;
import dev.lanyard.storage.database.Saves;
import dev.lanyard.storage.database.Store;
import dev.lanyard.storage.database.StoreException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Moves the saves to one build's classes: first a check that changes nothing, and once that build runs, the rows. Each row
 * carries its own shape, so it does no harm if this stops halfway. The saved world is all in memory, so its rows
 * follow with the next commit. It waits for the store's thread, and so runs on another.
 */
public final class SaveMigration {
    private static final Logger LOG = LoggerFactory.getLogger(SaveMigration.class);

    static final String UNTOUCHED = "The saves are as they were.";

    private final Store store;
    private final GameDefinition definition;

    /** Null if the build saves nothing for players, whose saves are then left alone. */
    private final @Nullable SavedClass target;

    private List<Loss> losses = List.of();
    private boolean migrates;
    private boolean backedUp;

    public SaveMigration(Store store, GameDefinition definition) {
        this.store = store;
        this.definition = definition;
        target = SavedClass.of(definition);
    }

    /** Checks and migrates in one go, before anyone has logged in. Throws {@link ProblemException} if the game must not start. */
    public static void atStart(Store store, GameDefinition definition) {
        SaveMigration migration = new SaveMigration(store, definition);
        migration.checkStored(UNTOUCHED);
        migration.backUpIfNeeded();
        migration.apply();
    }

    /**
     * Checks the saved world and every character.
     *
     * @throws ProblemException if a value would be lost or altered
     */
    public void checkStored(String remedy) {
        LoadedWorld world = WorldSaves.read(onStore(store.saves::loadWorld), definition);
        migrates |= world.migrated();
        losses = world.losses();
        checkCharacters(remedy);
    }

    /** The same for the characters alone, also of those who are absent. */
    public void checkCharacters(String remedy) {
        if (target != null) {
            readCharacters();
        }
        refuse(losses, remedy);
    }

    private void readCharacters() {
        // On the store's thread, so that no write takes a save from the second between the two.
        Set<List<String>> superseded = new HashSet<>();
        onStore(() -> {
                    superseded.addAll(store.saves.superseded());
                    return store.saves.unwritten();
                })
                .forEach(this::read);
        forEachPage(rows -> rows.stream()
                .map(Saves.Row::save)
                .filter(save -> !superseded.contains(save.key()))
                .forEach(this::read));
    }

    /** The same for these saves. It does not wait for the store. */
    public void check(Collection<Save> saves, String remedy) {
        saves.forEach(this::read);
        refuse(losses, remedy);
    }

    /** What a build would lose of these characters' saves, which are in no store. */
    public static List<Loss> lossesOf(List<Save> saves, GameDefinition definition) {
        SavedClass target = SavedClass.of(definition);
        List<Loss> lost = new ArrayList<>();
        for (Save save : saves) {
            if (target != null && save.shape() != null) {
                lost.addAll(target.read(save).losses());
            }
        }
        return Loss.merge(lost.stream().filter(loss -> !loss.damage()));
    }

    public static void refuse(List<Loss> lost, String remedy) {
        if (!lost.isEmpty()) {
            throw new ProblemException("The code would lose saved data. " + Loss.describe(lost), remedy);
        }
    }

    private void read(Save save) {
        if (target == null || save.isOfWorld()) {
            return;
        }
        Loaded loaded;
        try {
            loaded = target.read(save);
        } catch (IllegalArgumentException damaged) {
            // No edit is to blame. It is left as it is, and its player's login says so.
            return;
        }
        migrates |= loaded.migrated();
        if (save.shape() != null && !loaded.losses().isEmpty()) {
            losses = Loss.merge(
                    Stream.concat(losses.stream(), loaded.losses().stream().filter(loss -> !loss.damage())));
        }
    }

    /** Notes that a saved value in the running game follows a rename, or is dropped by name. */
    public void migratesToo(boolean live) {
        migrates |= live;
    }

    public boolean needsBackup() {
        return migrates && !backedUp;
    }

    /** Throws {@link ProblemException} if a backup is needed and cannot be made. */
    public void backUpIfNeeded() {
        if (needsBackup()) {
            try {
                onStore(() -> {
                    store.saves.write();
                    store.backUp("before an edit");
                    return true;
                });
            } catch (StoreException e) {
                throw new ProblemException(
                        "The saves have to be backed up before a @Was or a @Dropped applies. " + e.getMessage(),
                        "Mend that, and try again.");
            }
            backedUp = true;
        }
    }

    /** Gives the rows the build's shape, after which its {@code @Was} and {@code @Dropped} are no longer needed. */
    public void apply() {
        if (target != null) {
            apply(target);
        }
    }

    private void apply(SavedClass target) {
        List<String> withLeftovers = new ArrayList<>();
        AtomicBoolean changed = new AtomicBoolean();
        try {
            forEachPage(rows -> {
                List<Saves.Reshaped> page = rows.stream()
                        .filter(row -> !target.shape().equals(row.save().shape()))
                        .flatMap(row -> reshape(row, target, withLeftovers).stream())
                        .toList();
                if (!page.isEmpty()) {
                    changed.set(true);
                    onStore(() -> {
                        store.saves.reshape(page, target.shape());
                        return true;
                    });
                }
            });
            if (changed.get()) {
                onStore(() -> {
                    store.saves.forgetUnusedShapes();
                    return true;
                });
            }
        } catch (StoreException e) {
            LOG.warn("Some saves keep their old shape until the next start or reload. {}", e.getMessage());
        }
        if (!withLeftovers.isEmpty()) {
            LOG.warn(
                    "{} older saves, such as {}'s, have fields that the class does not. Each is copied to the table kept in saves.db.",
                    withLeftovers.size(),
                    withLeftovers.get(0));
        }
    }

    private static Optional<Saves.Reshaped> reshape(Saves.Row row, SavedClass target, List<String> withLeftovers) {
        Save save = row.save();
        try {
            Loaded loaded = target.read(save).whole();
            String data = target.reshape(save, loaded).data();
            // Setting a row's data keeps a copy of it if it had no shape.
            boolean keep = save.shape() == null && !target.textOf(loaded).equals(save.data());
            if (save.shape() == null && loaded.leftovers()) {
                withLeftovers.add(save.player());
            }
            return Optional.of(new Saves.Reshaped(row.id(), keep || !data.equals(save.data()) ? data : null));
        } catch (IllegalArgumentException e) {
            LOG.warn("The save of {} cannot be read, and is left as it is. {}", save.player(), e.getMessage());
            return Optional.empty();
        }
    }

    private void forEachPage(Consumer<List<Saves.Row>> action) {
        for (List<Saves.Row> rows = rowsAfter(0);
                !rows.isEmpty();
                rows = rowsAfter(rows.get(rows.size() - 1).id())) {
            action.accept(rows);
        }
    }

    private List<Saves.Row> rowsAfter(long id) {
        return onStore(() -> store.saves.rowsAfter(id));
    }

    private <T> T onStore(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(work, store.thread).join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof StoreException cause ? cause : e;
        }
    }
}
