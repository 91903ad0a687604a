package dev.lanyard.game;

import dev.lanyard.admin.Ban;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Debugging;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Standing;
import dev.lanyard.control.FromChild;
import dev.lanyard.control.Parent;
import dev.lanyard.control.ToChild;
import dev.lanyard.game.meters.Meters;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Answers the supervisor's questions about a running game, and hands its commands to those who carry them out. */
final class Inspection {
    /** How long a report waits for another thread, before it uses what that last said. */
    private static final long PATIENCE_MILLIS = 50;

    private final Parent parent;
    private final Inputs inputs;
    private final Watchdog watchdog;
    private final Engine engine;
    private final Meters meters;
    private final StopChecks stopChecks;
    private final int debugPort;
    private final Latest<Map<Long, Standing>> standings = new Latest<>(Map.of());
    private final Latest<List<Ban>> bans = new Latest<>(List.of());

    Inspection(Parent parent, Inputs inputs, Watchdog watchdog, Engine engine, int debugPort) {
        this.parent = parent;
        this.inputs = inputs;
        this.watchdog = watchdog;
        this.engine = engine;
        this.debugPort = debugPort;
        meters = engine.dispatcher.meters();
        stopChecks = new StopChecks(engine, inputs, watchdog);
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

    void hear(ToChild message) throws InterruptedException {
        if (message instanceof ToChild.Poll poll) {
            parent.send(report(poll.number()));
        } else if (message instanceof ToChild.RecentLog log) {
            engine.dispatcher.bugs().logArrived(log.lines());
        } else if (message instanceof ToChild.Ask ask) {
            parent.answer(ask, execute(ask.command()));
        }
    }

    /** Everyone is about to be saved, so what could not be before no longer counts. */
    void stopping() {
        engine.saveWriter.forgetUnencoded();
    }

    private FromChild.GameReport report(long number) throws InterruptedException {
        Reloader.Progress reload = engine.reloader.progress();
        return new FromChild.GameReport(
                number,
                parent.memoryBytes(),
                meters.handlers(),
                meters.loop(watchdog.stuckIn()),
                new Debugging(
                        engine.clock.isPaused(),
                        false,
                        debugPort,
                        reload.reloading(),
                        reload.reloads(),
                        reload.problem(),
                        reload.held()),
                standings.get(() -> CompletableFuture.supplyAsync(engine.dispatcher::standings, inputs)),
                bans.get(() -> engine.accounts.bans(meters.alerts)),
                meters.faults.unknownIds(),
                meters.faults.errors(),
                meters.alerts.all());
    }

    private CompletableFuture<Reply> execute(Command command) {
        Controls controls = engine.controls;
        if (command instanceof Command.Watch watch) {
            return CompletableFuture.completedFuture(
                    Reply.with(engine.dispatcher.traffic().tap.look(watch.filter())));
        } else if (command instanceof Command.Describe) {
            return CompletableFuture.supplyAsync(controls::offer, Runnable::run);
        } else if (command instanceof Command.Reload) {
            return engine.reloader.reload();
        } else if (command instanceof Command.Anyway anyway && anyway.command() instanceof Command.Reload) {
            return engine.reloader.reloadAnyway();
        } else if (command instanceof Command.SaveAll) {
            return stopChecks.saveAll();
        } else if (command instanceof Command.CheckStart) {
            return stopChecks.checkStart();
        } else if (command instanceof Command.ResetCounters) {
            return onLoop(() -> {
                meters.reset();
                return Reply.done("The counters are reset.");
            });
        } else if (command instanceof Command.State) {
            return onLoop(controls::describeState);
        } else if (command instanceof Command.Pause || command instanceof Command.Resume) {
            return onLoop(() -> controls.setPaused(command instanceof Command.Pause));
        } else if (command instanceof Command.Step) {
            return onLoop(controls::step);
        } else if (command instanceof Command.Run run) {
            return onLoop(() -> controls.run(run));
        } else if (command instanceof Command.Dismiss dismiss) {
            return onLoop(() -> engine.testPlayers.dismiss(dismiss.player()));
        } else if (command instanceof Command.SendAs send) {
            return CompletableFuture.completedFuture(send).thenComposeAsync(engine.testPlayers::send, inputs);
        } else if (command instanceof Command.MarkBug mark) {
            return CompletableFuture.completedFuture(mark).thenComposeAsync(engine.dispatcher.bugs()::byHost, inputs);
        }
        return engine.accounts.execute(command);
    }

    private <T> CompletableFuture<T> onLoop(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, inputs);
    }
}
