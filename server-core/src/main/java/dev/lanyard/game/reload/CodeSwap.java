package dev.lanyard.game.reload;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.GameException;
import dev.lanyard.engine.tables.Tables;
import dev.lanyard.engine.world.Carryover;
import dev.lanyard.engine.world.Host;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.journal.Code;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.saves.SaveMigration;
import dev.lanyard.game.saves.SavedClass;
import dev.lanyard.game.saves.Saver;
import dev.lanyard.storage.database.Store;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts new code in place of the running game's, with the state carried over, unless that would lose something. */
public final class CodeSwap {
    private static final Logger LOG = LoggerFactory.getLogger(CodeSwap.class);
    static final String OLD_CODE = "The old code goes on.";

    /** A stuck game has to be restartable, so a check before a restart waits only this long for the main loop. */
    private static final long LOOP_PATIENCE_SECONDS = 2;

    private final CurrentWorld currentWorld;
    private final Host host;
    private final Executor loop;
    private final Saver saver;
    private final Store store;
    private final BiConsumer<World, Code> onSwapped;

    /** The reload would empty state that is not saved, which the host may overrule. */
    static final class Held extends RuntimeException {
        private static final long serialVersionUID = 1;

        Held(String emptied) {
            super("The reload would empty some of the running game's state. " + emptied);
        }
    }

    /** {@code onSwapped} runs on the loop. */
    public CodeSwap(
            CurrentWorld currentWorld,
            Host host,
            Executor loop,
            Saver saver,
            Store store,
            BiConsumer<World, Code> onSwapped) {
        this.currentWorld = currentWorld;
        this.host = host;
        this.loop = loop;
        this.saver = saver;
        this.store = store;
        this.onSwapped = onSwapped;
    }

    /** Throws {@link ProblemException} if a start with these rules would be refused for the saves' sake. */
    void checkStart(GameDefinition definition) {
        if (definition.savesAnything() || currentWorld.definition().savesAnything()) {
            CompletableFuture.runAsync(saver::saveAll, loop)
                    .completeOnTimeout(null, LOOP_PATIENCE_SECONDS, TimeUnit.SECONDS)
                    .join();
            new SaveMigration(store, definition).checkStored(OLD_CODE);
        }
    }

    /** Not for the main loop, which it waits for. With {@code anyway}, state that is not saved may be emptied. */
    void swap(Code code, Tables tables, boolean anyway) {
        GameDefinition definition = code.definition();
        checkFit(currentWorld.definition(), definition);
        definition.prepare();
        SavedClass saved = SavedClass.of(definition);
        SaveMigration migration = definition.savesAnything() ? new SaveMigration(store, definition) : null;
        try {
            if (migration != null) {
                onLoop(() -> {
                    saver.saveAll();
                    saver.keepRecent(true);
                    return true;
                });
                migration.checkCharacters(OLD_CODE);
            }
            // A rehearsal pays for the new classes' first use, and is all that a refused reload costs the loop.
            carry(onLoop(() -> new Carryover(currentWorld.world())), definition, migration, anyway);
            do {
                if (migration != null) {
                    migration.backUpIfNeeded();
                }
            } while (!onLoop(() -> trySwap(code, tables, saved, migration, anyway)));
        } finally {
            loop.execute(() -> saver.keepRecent(false));
        }
        if (migration != null) {
            migration.apply();
        }
    }

    /** Throws {@link GameException} if no world of the old code can go on in the new. */
    public static void checkFit(GameDefinition old, GameDefinition definition) {
        if (definition.codec().protocol() != old.codec().protocol()
                || (definition.savedType() == null) != (old.savedType() == null)) {
            throw new GameException("A change of protocol, or adding or removing the @Saved class, needs a restart.");
        }
        if (definition.hasSavedWorld() != old.hasSavedWorld()) {
            // Players' ids and the clock mean something else with one.
            throw new GameException(
                    "Adding the first @Saved game state or room, or removing the last, needs a restart.");
        }
    }

    /** False if the game has meanwhile come to need a backup first. */
    private boolean trySwap(
            Code code, Tables tables, @Nullable SavedClass saved, @Nullable SaveMigration migration, boolean anyway) {
        Carryover.Result carried = carry(new Carryover(currentWorld.world()), code.definition(), migration, anyway);
        if (migration != null) {
            migration.check(saver.recent(), OLD_CODE);
            if (migration.needsBackup()) {
                saver.saveAll();
                return false;
            }
        }
        World next = carried.world(tables, host);
        if (!carried.emptied().isEmpty()) {
            LOG.warn("Reloading anyway, without some state. {}", carried.emptied());
        }
        currentWorld.set(next);
        if (saved != null) {
            saver.use(saved);
        }
        onSwapped.accept(next, code);
        return true;
    }

    private static Carryover.Result carry(
            Carryover state, GameDefinition definition, @Nullable SaveMigration migration, boolean anyway) {
        Carryover.Result carried = state.into(definition);
        SaveMigration.refuse(carried.savedLosses(), OLD_CODE);
        if (!anyway && !carried.emptied().isEmpty()) {
            throw new Held(carried.emptied());
        }
        if (migration != null) {
            migration.migratesToo(carried.migratesSaves());
        }
        return carried;
    }

    private <T> T onLoop(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, loop).join();
    }
}
