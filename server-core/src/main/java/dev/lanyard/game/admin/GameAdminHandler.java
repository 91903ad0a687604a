package dev.lanyard.game.admin;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.engine.traffic.Tap;
import dev.lanyard.game.journal.GameJournal;
import dev.lanyard.game.login.LostSessions;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.recorder.BugReports;
import dev.lanyard.game.recovery.Resumption;
import dev.lanyard.game.reload.Reloader;
import dev.lanyard.game.rewind.Rewinder;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Hands the admin commands that the game process runs to the parts that carry them out. */
public final class GameAdminHandler implements Command.GameHandler {
    private final InputQueue inputs;
    private final GameJournal journal;
    private final Meters meters;
    private final Tap tap;
    private final Controls controls;
    private final Reloader reloader;
    private final StopChecks stopChecks;
    private final TestPlayers testPlayers;
    private final BugReports bugs;
    private final AccountCommands accounts;
    private final LostSessions lost;
    private final Hangs hangs;
    private final SaveCommands saves;
    private final Resumption resumption;
    private final Rewinder rewinder;
    private final Rewinder.Means rewindMeans;

    public GameAdminHandler(
            InputQueue inputs,
            GameJournal journal,
            Meters meters,
            Tap tap,
            Controls controls,
            Reloader reloader,
            StopChecks stopChecks,
            TestPlayers testPlayers,
            BugReports bugs,
            AccountCommands accounts,
            LostSessions lost,
            Hangs hangs,
            SaveCommands saves,
            Resumption resumption,
            Rewinder rewinder,
            Rewinder.Means rewindMeans) {
        this.rewinder = rewinder;
        this.rewindMeans = rewindMeans;
        this.lost = lost;
        this.inputs = inputs;
        this.journal = journal;
        this.meters = meters;
        this.tap = tap;
        this.controls = controls;
        this.reloader = reloader;
        this.stopChecks = stopChecks;
        this.testPlayers = testPlayers;
        this.bugs = bugs;
        this.accounts = accounts;
        this.hangs = hangs;
        this.saves = saves;
        this.resumption = resumption;
    }

    public CompletableFuture<Reply> execute(Command command) {
        return command instanceof Command.ForGame known ? known.runOn(this) : notTaken();
    }

    @Override
    public CompletableFuture<Reply> watch(Command.Watch command) {
        return CompletableFuture.completedFuture(Reply.with(tap.look(command.filter())));
    }

    @Override
    public CompletableFuture<Reply> describe() {
        return CompletableFuture.supplyAsync(controls::offer, Runnable::run);
    }

    @Override
    public CompletableFuture<Reply> reload() {
        return reloader.reload();
    }

    @Override
    public CompletableFuture<Reply> anyway(Command.Anyway command) {
        if (command.command() instanceof Command.RewindTo rewind) {
            return unlessStuck(() -> rewinder.to(rewind.position(), true, rewindMeans));
        } else if (command.command() instanceof Command.RewindBy rewind) {
            return unlessStuck(() -> rewinder.by(rewind.millis(), true, rewindMeans));
        }
        if (command.command() instanceof Command.EditSave edit) {
            return fromLoop(() -> saves.edit(edit, true));
        } else if (command.command() instanceof Command.DeleteSave delete) {
            return fromLoop(() -> saves.delete(delete, true));
        }
        return command.command() instanceof Command.Reload ? reloader.reloadAnyway() : notTaken();
    }

    @Override
    public CompletableFuture<Reply> saveAll() {
        return stopChecks.saveAll();
    }

    @Override
    public CompletableFuture<Reply> checkStart() {
        return stopChecks.checkStart();
    }

    @Override
    public CompletableFuture<Reply> resetCounters() {
        return onLoop(() -> {
            meters.reset();
            return Reply.done("The counters are reset.");
        });
    }

    @Override
    public CompletableFuture<Reply> state() {
        return whileNotStuck(() -> CompletableFuture.supplyAsync(controls::describeState, inputs.urgently()));
    }

    @Override
    public CompletableFuture<Reply> pause() {
        return onLoop(() -> controls.setPaused(true));
    }

    @Override
    public CompletableFuture<Reply> resume() {
        inputs.urgently().execute(resumption::retry);
        return CompletableFuture.supplyAsync(() -> controls.setPaused(false), inputs);
    }

    @Override
    public CompletableFuture<Reply> step() {
        return onLoop(controls::step);
    }

    @Override
    public CompletableFuture<Reply> kick(Command.Kick command) {
        return onLoop(() -> lost.kick(command));
    }

    @Override
    public CompletableFuture<Reply> rewindTo(Command.RewindTo command) {
        return unlessStuck(() -> rewinder.to(command.position(), false, rewindMeans));
    }

    @Override
    public CompletableFuture<Reply> rewindBy(Command.RewindBy command) {
        return unlessStuck(() -> rewinder.by(command.millis(), false, rewindMeans));
    }

    @Override
    public CompletableFuture<Reply> setValue(Command.SetValue command) {
        return onLoop(() -> controls.set(command));
    }

    @Override
    public CompletableFuture<Reply> abort() {
        return CompletableFuture.completedFuture(hangs.abort());
    }

    @Override
    public CompletableFuture<Reply> run(Command.Run command) {
        return onLoop(() -> controls.run(command));
    }

    @Override
    public CompletableFuture<Reply> dismiss(Command.Dismiss command) {
        return onLoop(() -> testPlayers.dismiss(command.player()));
    }

    @Override
    public CompletableFuture<Reply> sendAs(Command.SendAs command) {
        return whileNotHeld(
                () -> CompletableFuture.completedFuture(command).thenComposeAsync(testPlayers::send, inputs));
    }

    @Override
    public CompletableFuture<Reply> markBug(Command.MarkBug command) {
        return bugs.byHost(command, hangs.isStuck());
    }

    @Override
    public CompletableFuture<Reply> addBan(Command.AddBan command) {
        return accounts.execute(command);
    }

    @Override
    public CompletableFuture<Reply> removeBan(Command.RemoveBan command) {
        return accounts.execute(command);
    }

    @Override
    public CompletableFuture<Reply> resetPassword(Command.ResetPassword command) {
        return accounts.execute(command);
    }

    @Override
    public CompletableFuture<Reply> findSaves(Command.FindSaves command) {
        return fromLoop(() -> saves.find(command));
    }

    @Override
    public CompletableFuture<Reply> readSave(Command.ReadSave command) {
        return fromLoop(() -> saves.read(command));
    }

    @Override
    public CompletableFuture<Reply> editSave(Command.EditSave command) {
        return fromLoop(() -> saves.edit(command, false));
    }

    @Override
    public CompletableFuture<Reply> deleteSave(Command.DeleteSave command) {
        return fromLoop(() -> saves.delete(command, false));
    }

    private CompletableFuture<Reply> fromLoop(Supplier<CompletableFuture<Reply>> work) {
        return whileNotHeld(() -> CompletableFuture.completedFuture(work).thenComposeAsync(Supplier::get, inputs));
    }

    /** It would otherwise happen whenever the method returns, long after anyone expects it. */
    private CompletableFuture<Reply> unlessStuck(Supplier<CompletableFuture<Reply>> rewind) {
        return hangs.isStuck()
                ? CompletableFuture.completedFuture(
                        Reply.refused("The game is stuck. Abort that event first, or save a fix."))
                : rewind.get();
    }

    private static CompletableFuture<Reply> notTaken() {
        return CompletableFuture.completedFuture(Reply.refused("The game does not take that command."));
    }

    private CompletableFuture<Reply> onLoop(Supplier<Reply> work) {
        return whileNotHeld(() -> CompletableFuture.supplyAsync(work, inputs));
    }

    /** The reply waits until what the command did would outlive a crash. */
    private CompletableFuture<Reply> whileNotHeld(Supplier<CompletableFuture<Reply>> command) {
        String method = resumption.heldBefore();
        if (method != null) {
            return CompletableFuture.completedFuture(
                    Reply.refused("The game is paused just before " + method + ". Save a fix first, or resume."));
        }
        return whileNotStuck(
                () -> command.get().whenCompleteAsync((reply, failure) -> journal.seal(), inputs.urgently()));
    }

    private CompletableFuture<Reply> whileNotStuck(Supplier<CompletableFuture<Reply>> command) {
        return hangs.advice()
                .map(Reply::refused)
                .map(CompletableFuture::completedFuture)
                .orElseGet(command);
    }
}
