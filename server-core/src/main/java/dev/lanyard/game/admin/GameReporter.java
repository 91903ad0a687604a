package dev.lanyard.game.admin;

import dev.lanyard.admin.Ban;
import dev.lanyard.admin.Debugging;
import dev.lanyard.admin.DroppedPlayer;
import dev.lanyard.admin.Standing;
import dev.lanyard.game.journal.GameJournal;
import dev.lanyard.game.login.CharacterSelection;
import dev.lanyard.game.login.LostSessions;
import dev.lanyard.game.loop.GameClock;
import dev.lanyard.game.loop.Watchdog;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.recovery.Resumption;
import dev.lanyard.game.reload.Reloader;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Gathers the figures of a running game for the supervisor, also while its main loop is stuck. */
public final class GameReporter {
    /** How long a report waits for another thread, before it uses what that last said. */
    private static final long PATIENCE_MILLIS = 50;

    private final Latest<Map<Long, Standing>> standings = new Latest<>(Map.of());
    private final Latest<List<DroppedPlayer>> dropped = new Latest<>(List.of());
    private final Latest<List<Ban>> bans = new Latest<>(List.of());
    private final Parent parent;
    private final Executor inputs;
    private final Watchdog watchdog;
    private final Meters meters;
    private final GameClock clock;
    private final Reloader reloader;
    private final CharacterSelection selection;
    private final AccountCommands accounts;
    private final LostSessions lost;
    private final GameJournal journal;
    private final Resumption resumption;
    private final int debugPort;

    public GameReporter(
            Parent parent,
            Executor inputs,
            Watchdog watchdog,
            Meters meters,
            GameClock clock,
            Reloader reloader,
            CharacterSelection selection,
            AccountCommands accounts,
            LostSessions lost,
            GameJournal journal,
            Resumption resumption,
            int debugPort) {
        this.lost = lost;
        this.journal = journal;
        this.resumption = resumption;
        this.parent = parent;
        this.inputs = inputs;
        this.watchdog = watchdog;
        this.meters = meters;
        this.clock = clock;
        this.reloader = reloader;
        this.selection = selection;
        this.accounts = accounts;
        this.debugPort = debugPort;
    }

    /** Something that only another thread knows. The figures matter most exactly when that thread does not answer. */
    private static final class Latest<T> {
        private CompletableFuture<T> asked;
        private T known;

        Latest(T initial) {
            known = initial;
            asked = CompletableFuture.completedFuture(initial);
        }

        T get(Supplier<CompletableFuture<T>> ask) throws InterruptedException {
            if (asked.isDone()) {
                known = asked.isCompletedExceptionally() ? known : asked.join();
                asked = ask.get();
            }
            try {
                known = asked.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            } catch (ExecutionException | TimeoutException unanswered) {
                return known;
            }
            return known;
        }
    }

    public FromChild.GameReport report(long number) throws InterruptedException {
        Reloader.Progress reload = reloader.progress();
        return new FromChild.GameReport(
                number,
                parent.memoryBytes(),
                meters.handlers(),
                meters.loop(watchdog.stuckIn()),
                new Debugging(
                        clock.isPaused(),
                        false,
                        debugPort,
                        reload.reloading(),
                        reload.reloads(),
                        reload.problem(),
                        reload.held(),
                        resumption.heldBefore()),
                standings.get(() -> CompletableFuture.supplyAsync(selection::standings, inputs)),
                dropped.get(() -> CompletableFuture.supplyAsync(lost::dropped, inputs)),
                bans.get(() -> accounts.bans(meters.alerts)),
                meters.faults.unknownIds(),
                meters.faults.errors(),
                meters.alerts.all(),
                journal.isRecoverable());
    }
}
