package dev.lanyard.game;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Reply;
import dev.lanyard.codec.StateCodec;
import dev.lanyard.control.Daemons;
import dev.lanyard.game.rules.GameException;
import dev.lanyard.game.rules.Rules;
import dev.lanyard.game.world.Host;
import dev.lanyard.game.world.Snapshot;
import dev.lanyard.game.world.World;
import dev.lanyard.project.GameClasses;
import dev.lanyard.tables.Tables;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Compiles and loads new code on a thread of its own, and swaps it in between two events with the state carried over. */
final class Reloader {
    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);

    private final Path game;
    private final Stage stage;
    private final Host host;
    private final Executor loop;
    private final Consumer<World> onSwapped;
    private final Runnable afterReload;
    private final Executor thread = Executors.newSingleThreadExecutor(Daemons.named("reload"));

    /** The last two, as a task that the older one started may still be running. They belong to the thread. */
    private final Deque<GameClasses> loaded = new ArrayDeque<>();

    /** Whether the last code that was saved failed to load. It belongs to the thread. */
    private boolean codeIsBehind;

    private @Nullable CompletableFuture<Reply> waiting;
    private volatile Progress progress = new Progress(false, 0, null, false);

    /** {@code problem} says why the old code still runs; if {@code held}, {@link #reloadAnyway} would overrule it. */
    record Progress(
            boolean reloading, int reloads, @Nullable Problem problem, boolean held) {}

    /** {@code onSwapped} runs on the loop, and {@code afterReload} later, on the reloader's thread. */
    Reloader(
            Path game,
            GameClasses first,
            Stage stage,
            Host host,
            Executor loop,
            Consumer<World> onSwapped,
            Runnable afterReload) {
        this.afterReload = afterReload;
        this.game = game;
        this.stage = stage;
        this.host = host;
        this.loop = loop;
        this.onSwapped = onSwapped;
        loaded.add(first);
    }

    Progress progress() {
        return progress;
    }

    /** Any thread may ask. All who ask while one is under way share the next. */
    synchronized CompletableFuture<Reply> reload() {
        if (waiting == null) {
            waiting = CompletableFuture.supplyAsync(this::run, thread);
        }
        return waiting;
    }

    /** Reloads although that empties state which is not saved. */
    CompletableFuture<Reply> reloadAnyway() {
        return reload();
    }

    /** Finds what would stop the game's files, as they are now, from starting. The running game is left alone. */
    CompletableFuture<Optional<Problem>> checkStart() {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (GameClasses classes = GameClasses.open(game)) {
                        Tables.read(game, new Rules(classes.all()).rowTypes(), new StateCodec());
                        return Optional.empty();
                    } catch (IOException | RuntimeException | LinkageError e) {
                        return Optional.of(explain(e, true));
                    }
                },
                thread);
    }

    /** Reads the data tables again. Code that failed to load may have been waiting for them, so it is tried again too. */
    CompletableFuture<Reply> reloadTables() {
        return CompletableFuture.supplyAsync(
                () -> codeIsBehind ? attempt("game", this::loadCode) : attempt("data tables", this::loadTables),
                thread);
    }

    private Reply run() {
        synchronized (this) {
            waiting = null;
        }
        return attempt("game", this::loadCode);
    }

    private Reply attempt(String what, Runnable load) {
        long start = System.nanoTime();
        progress = new Progress(true, progress.reloads(), progress.problem(), progress.held());
        try {
            load.run();
            progress = new Progress(false, progress.reloads() + 1, null, false);
            String done =
                    "Reloaded the " + what + " in " + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) + " ms.";
            LOG.info(done);
            return Reply.done(done);
        } catch (RuntimeException | LinkageError e) {
            Problem problem =
                    explain(e instanceof CompletionException ? requireNonNull(e.getCause()) : e, codeIsBehind);
            progress = new Progress(false, progress.reloads(), problem, false);
            problem.lines().forEach(line -> LOG.error("Not reloaded: {}", line));
            return Reply.refused(String.join("\n", problem.lines()));
        }
    }

    private void loadCode() {
        codeIsBehind = true;
        GameClasses classes = null;
        try {
            classes = GameClasses.open(game);
            swapIn(new Rules(classes.all()));
            codeIsBehind = false;
            thread.execute(afterReload);
            classes.warnings().forEach(LOG::warn);
            loaded.add(classes);
            classes = loaded.size() > 2 ? loaded.remove() : null;
        } finally {
            org.apache.commons.io.IOUtils.closeQuietly(classes);
            // Jackson remembers classes in one place for the whole process, and would keep their loaders alive.
            TypeFactory.defaultInstance().clearCache();
        }
    }

    private void loadTables() {
        World world = stage.world();
        Tables tables = Tables.read(game, world.rules().rowTypes(), world.states());
        CompletableFuture.runAsync(() -> world.setTables(tables), loop).join();
    }

    private static Problem explain(Throwable failure, boolean code) {
        String remedy = code ? "The old code goes on." : "The old tables go on.";
        if (failure instanceof ProblemException compiler) {
            return new Problem(
                    compiler.problem().cause(), remedy, compiler.problem().errors());
        }
        boolean explained = failure instanceof GameException || failure instanceof IllegalArgumentException;
        return new Problem(explained ? String.valueOf(failure.getMessage()) : failure + ".", remedy);
    }

    private void swapIn(Rules rules) {
        Rules old = stage.rules();
        if (rules.codec().protocol() != old.codec().protocol()
                || (rules.savedType() == null) != (old.savedType() == null)) {
            throw new GameException("A change of protocol, or adding or removing the @Saved class, needs a restart.");
        }
        StateCodec states = new StateCodec();
        rules.prepare(states);
        Tables tables = Tables.read(game, rules.rowTypes(), states);
        // A rehearsal here pays for the new classes' first use, so that the swap itself takes no time from a tick.
        carry(
                CompletableFuture.supplyAsync(() -> Snapshot.of(stage.world()), loop)
                        .join(),
                rules,
                tables,
                states);
        CompletableFuture.runAsync(
                        () -> {
                            World next = carry(Snapshot.of(stage.world()), rules, tables, states);
                            stage.set(next);
                            onSwapped.accept(next);
                        },
                        loop)
                .join();
    }

    private World carry(Snapshot snapshot, Rules rules, Tables tables, StateCodec states) {
        try {
            World world = snapshot.carryOver(rules, tables, states, host);
            states.toBytes(Snapshot.of(world));
            return world;
        } catch (IllegalArgumentException | GameException e) {
            throw new GameException(
                    "The state cannot be carried over, so this change needs a restart: " + e.getMessage(), e);
        }
    }
}
