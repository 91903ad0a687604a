package dev.lanyard.game.reload;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Reply;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.GameException;
import dev.lanyard.engine.tables.Tables;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.journal.Code;
import dev.lanyard.game.journal.GameJournal;
import dev.lanyard.game.journal.StoredBuilds;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.storage.database.StoreException;
import dev.lanyard.storage.project.GameClasses;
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
public final class Reloader {
    private static final Logger LOG = LoggerFactory.getLogger(Reloader.class);

    private final Path game;
    private final CurrentWorld currentWorld;
    private final CodeSwap swap;
    private final Executor loop;
    private final StoredBuilds builds;
    private final GameJournal journal;
    private final Consumer<Boolean> afterReload;
    private final Executor thread = Executors.newSingleThreadExecutor(Daemons.named("reload"));

    /** The last two, as a task that the older one started may still be running. They belong to the thread. */
    private final Deque<GameClasses> loaded = new ArrayDeque<>();

    /** Whether the last code that was saved failed to load. It belongs to the thread. */
    private boolean codeIsBehind;

    private @Nullable CompletableFuture<Reply> waiting;
    private volatile boolean hasChange;
    private volatile Progress progress = new Progress(false, 0, null, false);

    /** {@code problem} says why the old code still runs; if {@code held}, {@link #reloadAnyway} would overrule it. */
    public record Progress(
            boolean reloading, int reloads, @Nullable Problem problem, boolean held) {}

    /** {@code afterReload} runs on the reloader's thread, and hears whether there is new code or only new tables. */
    public Reloader(
            Path game,
            StoredBuilds builds,
            GameJournal journal,
            CurrentWorld currentWorld,
            CodeSwap swap,
            Executor loop,
            Consumer<Boolean> afterReload) {
        this.afterReload = afterReload;
        this.game = game;
        this.currentWorld = currentWorld;
        this.swap = swap;
        this.loop = loop;
        this.builds = builds;
        this.journal = journal;
    }

    public Progress progress() {
        return progress;
    }

    /** Whether code or tables other than the running ones are ready, and wait for the main loop. */
    public boolean hasChange() {
        return hasChange;
    }

    /** Moves a recovered game to today's code and tables, if they are not the ones that it ran on. */
    public CompletableFuture<Void> catchUp() {
        return CompletableFuture.runAsync(
                () -> {
                    try (GameClasses classes = GameClasses.open(game)) {
                        if (classes.id().equals(journal.code().id())) {
                            if (differ(tablesOf(currentWorld.definition()))) {
                                attempt("data tables", this::loadTables);
                            }
                            return;
                        }
                    } catch (IOException | RuntimeException | LinkageError e) {
                        LOG.debug("A reload will say what is wrong: {}", e.toString());
                    }
                    attempt("game", () -> loadCode(false));
                },
                thread);
    }

    private boolean differ(Tables tables) {
        return !tables.trees()
                .toString()
                .equals(currentWorld.world().tables().trees().toString());
    }

    /** Any thread may ask. All who ask while one is under way share the next. */
    public synchronized CompletableFuture<Reply> reload() {
        if (waiting == null) {
            waiting = CompletableFuture.supplyAsync(this::run, thread);
        }
        return waiting;
    }

    /** Reloads although that empties state which is not saved. */
    public CompletableFuture<Reply> reloadAnyway() {
        return CompletableFuture.supplyAsync(() -> attempt("game", () -> loadCode(true)), thread);
    }

    /** Finds what would stop the game's files, as they are now, from starting. The running game is left alone. */
    public CompletableFuture<Optional<Problem>> checkStart() {
        return CompletableFuture.supplyAsync(
                () -> {
                    try (GameClasses classes = GameClasses.open(game)) {
                        GameDefinition definition = new GameDefinition(classes.all());
                        tablesOf(definition);
                        swap.checkStart(definition);
                        return Optional.empty();
                    } catch (IOException | RuntimeException | LinkageError e) {
                        return Optional.of(explain(causeOf(e), true));
                    }
                },
                thread);
    }

    /** Reads the data tables again. Code that failed to load may have been waiting for them, so it is tried again too. */
    public CompletableFuture<Reply> reloadTables() {
        return CompletableFuture.supplyAsync(
                () -> codeIsBehind ? attempt("game", () -> loadCode(false)) : attempt("data tables", this::loadTables),
                thread);
    }

    private Reply run() {
        synchronized (this) {
            waiting = null;
        }
        return attempt("game", () -> loadCode(false));
    }

    private Reply attempt(String what, Runnable load) {
        long start = System.nanoTime();
        progress = new Progress(true, progress.reloads(), progress.problem(), progress.held());
        try {
            load.run();
            thread.execute(() -> afterReload.accept(what.equals("game")));
            progress = new Progress(false, progress.reloads() + 1, null, false);
            String done =
                    "Reloaded the " + what + " in " + TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) + " ms.";
            LOG.info(done);
            return Reply.done(done);
        } catch (RuntimeException | LinkageError e) {
            Problem problem = explain(causeOf(e), codeIsBehind);
            progress = new Progress(false, progress.reloads(), problem, causeOf(e) instanceof CodeSwap.Held);
            problem.lines().forEach(line -> LOG.error("Not reloaded: {}", line));
            return Reply.refused(String.join("\n", problem.lines()));
        } finally {
            hasChange = false;
        }
    }

    private void loadCode(boolean anyway) {
        codeIsBehind = true;
        GameClasses classes = null;
        try {
            classes = GameClasses.open(game);
            Code code = builds.of(classes);
            Tables tables = tablesOf(code.definition());
            journal.prepare(code);
            hasChange = !code.id().equals(journal.code().id()) || differ(tables);
            swap.swap(code, tables, anyway);
            codeIsBehind = false;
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
        World world = currentWorld.world();
        Tables tables = tablesOf(world.definition());
        hasChange = differ(tables);
        CompletableFuture.runAsync(() -> world.setTables(tables), loop).join();
    }

    private Tables tablesOf(GameDefinition definition) {
        return Tables.read(game, definition.rowTypes(), definition.states());
    }

    private static Throwable causeOf(Throwable failure) {
        return failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
    }

    private static Problem explain(Throwable failure, boolean code) {
        if (failure instanceof CodeSwap.Held) {
            return new Problem(
                    String.valueOf(failure.getMessage()),
                    CodeSwap.OLD_CODE + " To go on without those values, reload anyway (lanyard ctl reload anyway).");
        }
        String remedy = code ? CodeSwap.OLD_CODE : "The old tables go on.";
        if (failure instanceof ProblemException compiler) {
            return new Problem(
                    compiler.problem().cause(), remedy, compiler.problem().errors());
        }
        boolean explained = failure instanceof GameException
                || failure instanceof IllegalArgumentException
                || failure instanceof StoreException;
        return new Problem(explained ? String.valueOf(failure.getMessage()) : failure + ".", remedy);
    }
}
