package dev.lanyard.supervisor;

import static dev.lanyard.supervisor.CommandRouter.refused;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.supervisor.data.BackupCommands;
import dev.lanyard.supervisor.data.DataFolder;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.supervisor.data.PlaytestExport;
import dev.lanyard.supervisor.data.StoppedGameRecording;
import dev.lanyard.supervisor.host.Addresses;
import dev.lanyard.supervisor.host.DebugPort;
import dev.lanyard.supervisor.lifecycle.Lifecycle;
import dev.lanyard.supervisor.lifecycle.StopGuard;
import dev.lanyard.supervisor.logs.MergedLog;
import dev.lanyard.supervisor.process.Children;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** Runs the supervisor's own commands, and hands the others to the {@link CommandRouter}. Used on the {@link SupervisorLoop}. */
final class SupervisorAdminHandler implements Command.SupervisorHandler {
    private final Launch launch;
    private final Lifecycle lifecycle;
    private final Children children;
    private final StopGuard guard;
    private final CommandRouter router;
    private final DataFolder folder;
    private final MergedLog log;
    private final Runnable openFolder;

    /** {@code openFolder} is run after each start, while the children's JVMs start. */
    SupervisorAdminHandler(
            Launch launch,
            Lifecycle lifecycle,
            StopGuard guard,
            CommandRouter router,
            DataFolder folder,
            MergedLog log,
            Runnable openFolder) {
        this.log = log;
        this.launch = launch;
        this.lifecycle = lifecycle;
        this.children = lifecycle.children();
        this.guard = guard;
        this.router = router;
        this.folder = folder;
        this.openFolder = openFolder;
    }

    CompletableFuture<Reply> execute(Command command) {
        if (command instanceof Command.ForSupervisor own) {
            return own.runOn(this);
        }
        return command instanceof Command.ForGateway forGateways
                ? router.toGateways(forGateways)
                : router.toGame((Command.ForGame) command);
    }

    @Override
    public CompletableFuture<Reply> start() {
        return inFolder(lifecycle::start);
    }

    @Override
    public CompletableFuture<Reply> stop() {
        return guard.beforeStop(lifecycle::stop);
    }

    @Override
    public CompletableFuture<Reply> restart(Command.Restart command) {
        return restart(command, false);
    }

    @Override
    public CompletableFuture<Reply> openDebugPort(Command.OpenDebugPort command) {
        return openDebugPort(command, false);
    }

    @Override
    public CompletableFuture<Reply> restore(Command.Restore command) {
        return restore(command, false);
    }

    @Override
    public CompletableFuture<Reply> anyway(Command.Anyway anyway) {
        if (anyway.command() instanceof Command.Stop) {
            return lifecycle.stop();
        } else if (anyway.command() instanceof Command.Restart restart) {
            return restart(restart, true);
        } else if (anyway.command() instanceof Command.OpenDebugPort open) {
            return openDebugPort(open, true);
        } else if (anyway.command() instanceof Command.Restore restore) {
            return restore(restore, true);
        }
        return router.toGame(anyway);
    }

    @Override
    public CompletableFuture<Reply> saveAll() {
        return guard.saveAll();
    }

    @Override
    public CompletableFuture<Reply> markBug(Command.MarkBug command) {
        if (children.game.running().isPresent() || !launch.runs(Role.GAME)) {
            return router.toGame(command);
        }
        return CompletableFuture.supplyAsync(
                () -> StoppedGameRecording.write(launch, command, log.recent()),
                work -> Daemons.start("recorder", work::run));
    }

    @Override
    public CompletableFuture<Reply> watch(Command.Watch command) {
        return router.watch(command);
    }

    @Override
    public CompletableFuture<Reply> listBackups() {
        return router.whereTheGameRuns(
                () -> CompletableFuture.completedFuture(new BackupCommands(launch.data()).list()));
    }

    @Override
    public CompletableFuture<Reply> export(Command.Export command) {
        return router.whereTheGameRuns(() -> CompletableFuture.supplyAsync(
                () -> exportTo(Path.of(command.file())), work -> Daemons.start("export", work::run)));
    }

    @Override
    public CompletableFuture<Reply> removeBots() {
        String text = children.bots.child() == null ? "There are no bots." : "The bots have left.";
        return children.stopBots().thenApply(gone -> Reply.done(text));
    }

    @Override
    public CompletableFuture<Reply> setLogLevel(Command.SetLogLevel set) {
        lifecycle.logLevel(set.level());
        return CompletableFuture.allOf(children.all().stream()
                        .flatMap(slot -> slot.wanted().stream())
                        .map(child -> child.ask(set, CommandRouter.PATIENCE))
                        .toArray(CompletableFuture<?>[]::new))
                .thenApply(told ->
                        Reply.done("The log level is now " + set.level().name().toLowerCase(Locale.ROOT) + "."));
    }

    @Override
    public CompletableFuture<Reply> addBots(Command.AddBots add) {
        Settings settings = lifecycle.settings();
        int most = settings.get(Keys.MAX_PLAYERS);
        if (add.count() < 1 || add.count() > most) {
            return refused("The number of bots must be from 1 to " + most + " (" + Keys.MAX_PLAYERS.key() + ").");
        }
        if (launch.roles().size() == 1) {
            return refused(
                    "Bots need a gateway and the game's files in one place. Run lanyard bots against a gateway.");
        }
        OptionalInt port = children.port();
        if (lifecycle.phase() != Phase.RUNNING || port.isEmpty()) {
            return refused("The server is not running.");
        }
        if (children.bots.phase() == Phase.STOPPING) {
            return refused("The last bots are still leaving; try again in a moment.");
        }
        return children.bots(settings.with(Keys.PORT, port.getAsInt())
                        .with(Keys.BIND, Addresses.local(settings.get(Keys.BIND))))
                .ask(add, CommandRouter.LONG_PATIENCE);
    }

    private CompletableFuture<Reply> restart(Command.Restart command, boolean overruled) {
        return restarting(command.keep(), overruled, keep -> lifecycle.restart(command.all(), keep));
    }

    private CompletableFuture<Reply> openDebugPort(Command.OpenDebugPort command, boolean overruled) {
        OptionalInt port = DebugPort.free();
        return port.isEmpty()
                ? refused("No port is free for a debugger.")
                : restarting(command.keep(), overruled, keep -> lifecycle.restartForDebugger(port.getAsInt(), keep));
    }

    /** {@code restart} is told whether to keep the world. Where that cannot be done, overruling ends it in order. */
    private CompletableFuture<Reply> restarting(
            boolean keep, boolean overruled, Function<Boolean, CompletableFuture<Reply>> restart) {
        if (!keep) {
            return restarting(overruled, () -> restart.apply(false));
        }
        return guard.beforeKeeping(
                        lifecycle.settingThatEndsTheWorld(), unlessStoppedMeanwhile(() -> restart.apply(true)))
                .thenCompose(reply -> overruled && reply.obstacle().isPresent()
                        ? inFolder(() -> restart.apply(false))
                        : CompletableFuture.completedFuture(reply));
    }

    private CompletableFuture<Reply> restore(Command.Restore command, boolean overruled) {
        BackupCommands backups = new BackupCommands(launch.data());
        return router.whereTheGameRuns(() -> backups.refuseUnknown(command.backup())
                .map(CompletableFuture::completedFuture)
                .orElseGet(() ->
                        restarting(overruled, () -> lifecycle.restore(() -> backups.restore(command.backup())))));
    }

    private CompletableFuture<Reply> restarting(boolean overruled, Supplier<CompletableFuture<Reply>> restart) {
        return overruled ? inFolder(restart) : guard.beforeRestart(unlessStoppedMeanwhile(restart));
    }

    private Supplier<CompletableFuture<Reply>> unlessStoppedMeanwhile(Supplier<CompletableFuture<Reply>> restart) {
        Phase before = lifecycle.phase();
        return () -> lifecycle.phase() == Phase.STOPPED && before != Phase.STOPPED
                ? refused("The server was stopped meanwhile.")
                : inFolder(restart);
    }

    private CompletableFuture<Reply> inFolder(Supplier<CompletableFuture<Reply>> start) {
        try {
            folder.claim();
        } catch (ProblemException e) {
            return lifecycle.cannotStart(e.problem());
        }
        CompletableFuture<Reply> started = start.get();
        openFolder.run();
        return started;
    }

    private Reply exportTo(Path file) {
        try {
            PlaytestExport.write(file, launch.recordingsFolder(), launch.logFolder(), launch.game());
            return Reply.done("The playtest is in " + file);
        } catch (IOException e) {
            return Reply.refused(file + " could not be written (" + e + ").");
        }
    }
}
