package dev.lanyard.game.rewind;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Reply;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.GameException;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.game.journal.GameJournal;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.game.recovery.Resumption;
import dev.lanyard.game.saves.Saver;
import dev.lanyard.storage.database.StoreException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes a rewind through its steps. Only the first and the last are on the main loop, and the game goes on between them. */
public final class Rewinder {
    private static final Logger LOG = LoggerFactory.getLogger(Rewinder.class);
    static final String AS_IT_WAS = "The game goes on as it was.";

    private final CurrentWorld currentWorld;
    private final GameJournal journal;
    private final Saver saver;
    private final InputQueue inputs;
    private final Resumption resumption;
    private final WorldSwap swap;
    private final Consumer<Earlier> goOn;
    private final AtomicBoolean busy = new AtomicBoolean();

    /**
     * What a rewind runs on.
     *
     * @param loop runs work on the main loop, also while the world is held
     * @param thread replays, and may wait
     * @param backUp copies the saves, on that thread
     */
    public record Means(JournalMoments moments, Executor loop, Executor thread, Runnable backUp) {}

    /**
     * The game as a rewind finds it.
     *
     * @param latest the changes of saves from then on; it belongs to the main loop
     */
    private record Start(long journal, long now, GameDefinition definition, List<Entry.SaveWas> latest) {}

    /** {@code goOn} lets a rewound world that is not held run. */
    public Rewinder(
            CurrentWorld currentWorld,
            GameJournal journal,
            Saver saver,
            InputQueue inputs,
            Resumption resumption,
            WorldSwap swap,
            Consumer<Earlier> goOn) {
        this.currentWorld = currentWorld;
        this.journal = journal;
        this.saver = saver;
        this.inputs = inputs;
        this.resumption = resumption;
        this.swap = swap;
        this.goOn = goOn;
    }

    /** Any thread: to the moment at a position, and paused. With {@code anyway}, state that is not saved may be emptied. */
    public CompletableFuture<Reply> to(long position, boolean anyway, Means means) {
        return rewind(start -> means.moments().at(start.journal(), position), true, anyway, means);
    }

    /** The same by so much game time, with no pause. */
    public CompletableFuture<Reply> by(long millis, boolean anyway, Means means) {
        return rewind(start -> means.moments().before(start.journal(), start.now(), millis), false, anyway, means);
    }

    private CompletableFuture<Reply> rewind(
            Function<Start, Replayed> replay, boolean pause, boolean anyway, Means means) {
        if (!busy.compareAndSet(false, true)) {
            return CompletableFuture.completedFuture(Reply.refused("Another rewind is under way."));
        }
        long began = System.nanoTime();
        return CompletableFuture.supplyAsync(this::begin, means.loop())
                .thenCompose(start -> CompletableFuture.supplyAsync(
                                () -> replay.apply(start).into(start.definition(), anyway, AS_IT_WAS), means.thread())
                        .thenCompose(earlier -> backUp(start, means)
                                .thenApplyAsync(done -> finish(start, earlier, pause, began), means.loop())))
                .whenCompleteAsync((reply, failure) -> end(), means.loop())
                .exceptionally(Rewinder::explain);
    }

    private Start begin() {
        journal.seal();
        requireRewindable();
        Start start =
                new Start(journal.number(), currentWorld.world().now(), currentWorld.definition(), new ArrayList<>());
        journal.onSaveWas(start.latest()::add);
        return start;
    }

    private void requireRewindable() {
        if (journal.failure() != null) {
            throw new ProblemException("The journal is not being written. " + journal.failure(), AS_IT_WAS);
        } else if (inputs.isHolding() && resumption.heldBefore() == null) {
            throw new ProblemException("The game is still being recovered.", "Try again in a moment.");
        }
    }

    private CompletableFuture<Void> backUp(Start start, Means means) {
        return start.definition().savesAnything()
                ? CompletableFuture.runAsync(saver::saveAll, means.loop()).thenRunAsync(means.backUp(), means.thread())
                : CompletableFuture.completedFuture(null);
    }

    private Reply finish(Start start, Earlier earlier, boolean pause, long began) {
        requireRewindable();
        if (journal.number() != start.journal() || currentWorld.definition() != start.definition()) {
            throw new ProblemException("The game's code or journal was replaced meanwhile.", "Try again.");
        }
        long from = currentWorld.world().now();
        swap.swap(earlier, List.copyOf(start.latest()), pause);
        if (inputs.isHolding()) {
            resumption.retry();
        } else {
            goOn.accept(earlier);
        }
        String done = String.format(
                Locale.ROOT,
                "Rewound from %.1f s to %.1f s of game time, in %d ms.%s",
                from / 1000.0,
                currentWorld.world().now() / 1000.0,
                TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - began),
                journal.processState().isPaused() ? " The game is paused." : "");
        LOG.info(done);
        return Reply.done(done);
    }

    private void end() {
        journal.onSaveWas(save -> {});
        journal.seal();
        busy.set(false);
    }

    private static Reply explain(Throwable failure) {
        Throwable cause = failure instanceof CompletionException ? requireNonNull(failure.getCause()) : failure;
        if (cause instanceof Replayed.WouldEmpty) {
            return Reply.refused(new Problem(String.valueOf(cause.getMessage()), AS_IT_WAS));
        } else if (cause instanceof ProblemException problem) {
            return Reply.refused(
                    "Not rewound. " + String.join("\n", problem.problem().lines()));
        } else if (cause instanceof StoreException) {
            return Reply.refused("Not rewound, since the saves have to be read and backed up first. "
                    + StoreException.explain(cause));
        } else if (cause instanceof GameException || cause instanceof IllegalArgumentException) {
            return Reply.refused("Not rewound. " + cause.getMessage());
        }
        LOG.error("The rewind failed", cause);
        return Reply.refused("The rewind failed: " + cause);
    }
}
