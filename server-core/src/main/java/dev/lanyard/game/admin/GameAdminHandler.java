package dev.lanyard.game.admin;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.engine.traffic.Tap;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.recorder.BugReports;
import dev.lanyard.game.reload.Reloader;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** Hands the admin commands that the game process runs to the parts that carry them out. */
public final class GameAdminHandler {
    private final Executor inputs;
    private final Meters meters;
    private final Tap tap;
    private final Controls controls;
    private final Reloader reloader;
    private final StopChecks stopChecks;
    private final TestPlayers testPlayers;
    private final BugReports bugs;
    private final AccountCommands accounts;

    public GameAdminHandler(
            Executor inputs,
            Meters meters,
            Tap tap,
            Controls controls,
            Reloader reloader,
            StopChecks stopChecks,
            TestPlayers testPlayers,
            BugReports bugs,
            AccountCommands accounts) {
        this.inputs = inputs;
        this.meters = meters;
        this.tap = tap;
        this.controls = controls;
        this.reloader = reloader;
        this.stopChecks = stopChecks;
        this.testPlayers = testPlayers;
        this.bugs = bugs;
        this.accounts = accounts;
    }

    public CompletableFuture<Reply> execute(Command command) {
        if (command instanceof Command.Watch watch) {
            return CompletableFuture.completedFuture(Reply.with(tap.look(watch.filter())));
        } else if (command instanceof Command.Describe) {
            return CompletableFuture.supplyAsync(controls::offer, Runnable::run);
        } else if (command instanceof Command.Reload) {
            return reloader.reload();
        } else if (command instanceof Command.Anyway anyway && anyway.command() instanceof Command.Reload) {
            return reloader.reloadAnyway();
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
            return onLoop(() -> testPlayers.dismiss(dismiss.player()));
        } else if (command instanceof Command.SendAs send) {
            return CompletableFuture.completedFuture(send).thenComposeAsync(testPlayers::send, inputs);
        } else if (command instanceof Command.MarkBug mark) {
            return CompletableFuture.completedFuture(mark).thenComposeAsync(bugs::byHost, inputs);
        }
        return accounts.execute(command);
    }

    private <T> CompletableFuture<T> onLoop(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, inputs);
    }
}
