package dev.lanyard.game;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.journal.Journal;
import dev.lanyard.engine.journal.Ring;
import dev.lanyard.game.admin.AccountCommands;
import dev.lanyard.game.admin.Controls;
import dev.lanyard.game.admin.GameAdminHandler;
import dev.lanyard.game.admin.GameReporter;
import dev.lanyard.game.admin.Hangs;
import dev.lanyard.game.admin.SaveCommands;
import dev.lanyard.game.admin.StopChecks;
import dev.lanyard.game.admin.TestPlayers;
import dev.lanyard.game.journal.StoredBuilds;
import dev.lanyard.game.loop.Input;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.game.loop.Watchdog;
import dev.lanyard.game.recovery.Recovery;
import dev.lanyard.game.reload.CodeSwap;
import dev.lanyard.game.reload.Reloader;
import dev.lanyard.game.rewind.JournalMoments;
import dev.lanyard.game.rewind.Rewinder;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.settings.SettingsException;
import dev.lanyard.settings.SettingsFile;
import dev.lanyard.storage.database.Store;
import dev.lanyard.storage.project.GameFolder;
import dev.lanyard.storage.project.SourceWatcher;
import dev.lanyard.tools.gen.Generator;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A {@link GameCore} with what only a real process has: its commands, its reloads, and its life up to the last save. */
final class GameProcess {
    private static final Logger LOG = LoggerFactory.getLogger(GameProcess.class);

    /** Twice a second, so that a loss of power costs at most one. */
    private static final long FORCE_MILLIS = 500;

    private final GameCore core;
    private final ToChild.Configure configuration;
    private final Parent parent;
    private final Store store;
    private final InputQueue inputs;
    private final Watchdog watchdog;
    private final Reloader reloader;
    private final GameAdminHandler admin;
    private final GameReporter reporter;

    GameProcess(GameCore core, GameCore.Surroundings outside, StoredBuilds builds, Parent parent, Watchdog watchdog) {
        this.core = core;
        this.parent = parent;
        this.watchdog = watchdog;
        configuration = outside.configuration();
        store = outside.store();
        inputs = outside.inputs();
        int debugPort = configuration.settings().get(Keys.DEBUG_PORT);
        Executor urgently = inputs.urgently();
        CodeSwap swap = new CodeSwap(core.currentWorld, core.host, urgently, core.saver, store, core::swapped);
        reloader = new Reloader(
                Path.of(configuration.game()), builds, core.journal, core.currentWorld, swap, urgently, this::reloaded);
        AccountCommands accounts = new AccountCommands(
                store, core.authenticator, (banned, reason) -> inputs.execute(() -> core.sessions.ban(banned, reason)));
        Hangs hangs = new Hangs(
                parent,
                watchdog,
                core.journal,
                core.outbox,
                reloader,
                core.resumption,
                configuration.start().attended() || debugPort != 0);
        watchdog.afterEachCheck(hangs::check);
        admin = new GameAdminHandler(
                inputs,
                core.journal,
                outside.meters(),
                core.traffic.tap,
                new Controls(core.currentWorld, core.clock, core.outbox, core.host, core.stateAlerts, core.journal),
                reloader,
                new StopChecks(core.saver, core.saveWriter, reloader, urgently, watchdog),
                new TestPlayers(core.currentWorld, core.sessions, core.logins, core.dispatcher),
                core.bugs,
                accounts,
                core.lost,
                hangs,
                new SaveCommands(
                        core.currentWorld, core.sessions, core.logins, core.characters, core.saver, store, inputs),
                core.resumption,
                core.rewinder,
                new Rewinder.Means(
                        new JournalMoments(outside.disk(), builds),
                        urgently,
                        Executors.newSingleThreadExecutor(Daemons.named("rewind")),
                        this::backUp));
        reporter = new GameReporter(
                parent,
                urgently,
                watchdog,
                outside.meters(),
                core.clock,
                reloader,
                core.selection,
                accounts,
                core.lost,
                core.journal,
                core.resumption,
                debugPort);
    }

    private void backUp() {
        CompletableFuture.runAsync(
                        () -> {
                            store.saves.write();
                            store.backUp("before a rewind");
                        },
                        store.thread)
                .join();
    }

    CompletableFuture<?> catchUp() {
        return reloader.catchUp();
    }

    /** On the thread that listens to the supervisor. */
    void hear(ToChild message) throws InterruptedException {
        if (message instanceof ToChild.Poll poll) {
            parent.send(reporter.report(poll.number()));
        } else if (message instanceof ToChild.RecentLog log) {
            core.bugs.logArrived(log.lines());
        } else if (message instanceof ToChild.Ask ask) {
            parent.answer(ask, admin.execute(ask.command()));
        }
    }

    boolean isRecoverable() {
        return core.journal.isRecoverable();
    }

    /** Any thread: the world is to end. If the process is killed before it has, the next one saves it. */
    void stopping() {
        // Everyone is about to be saved, so what could not be before no longer counts.
        core.saveWriter.forgetUnencoded();
        core.journal.with(journal -> journal.setState(Ring.State.STOPPING));
    }

    /** Any thread: the process is to end, and the world to go on in the next. */
    void suspend() {
        core.journal.with(journal -> journal.marks().markSuspended());
        inputs.add(new Input.Stop(true));
    }

    /**
     * Runs until it is told to stop, and then until all is saved.
     *
     * @param keeper the thread on which the journal is kept
     * @param incident how the last process ended, if unasked
     */
    @SuppressWarnings("FutureReturnValueIgnored") // A recording logs its own failure, and keeping has none.
    void run(ScheduledExecutorService keeper, Recovery.@Nullable Incident incident) throws InterruptedException {
        keeper.scheduleWithFixedDelay(this::keepJournal, FORCE_MILLIS, FORCE_MILLIS, TimeUnit.MILLISECONDS);
        CompletableFuture<?> recorded = incident == null
                ? CompletableFuture.completedFuture(true)
                : core.bugs.byCrash(incident.journal(), incident.note());
        recorded.thenRunAsync(core.journal::deleteOlder, keeper);
        Daemons.start("prepare", this::prepare);
        if (configuration.settings().get(Keys.WATCH)) {
            GameFolder.at(Path.of(configuration.game()))
                    .map(SourceWatcher::new)
                    .ifPresent(watcher -> Daemons.start("watch", () -> watch(watcher)));
        }
        boolean keepWorld = core.loop.run().keepWorld();
        if (keepWorld) {
            core.suspend();
        } else {
            parent.send(new FromChild.Step(
                    "The players are leaving and being saved ("
                            + core.currentWorld.world().game().players().size() + ")",
                    false));
            core.stop();
        }
        if (core.saveWriter.finish(parent, watchdog) && !keepWorld) {
            core.journal.with(journal -> journal.setState(Ring.State.ENDED));
        }
        core.journal.with(Journal::force);
        store.close();
    }

    private void keepJournal() {
        core.journal.keep();
        // The loop marks the time, or begins another journal, and may have nothing else to wake for.
        inputs.urgently().execute(() -> {});
    }

    /** Pays for the codecs' first use off the main loop. */
    private void prepare() {
        try {
            core.currentWorld.definition().prepare();
        } catch (IllegalArgumentException e) {
            LOG.warn(e.getMessage());
        }
    }

    private void reloaded(boolean code) {
        inputs.urgently().execute(core.resumption::retry);
        if (code) {
            generateClientCode();
        }
    }

    private void generateClientCode() {
        try {
            // The file is read again, since installing into a Unity project changes the folder without a restart.
            Settings settings =
                    configuration.settings().with(SettingsFile.read(Path.of(configuration.data(), SettingsFile.NAME)));
            GameFolder.at(Path.of(configuration.game())).stream()
                    .flatMap(game -> Generator.of(game.root(), settings, game.root()).refresh().stream())
                    .forEach(folder -> LOG.info("Generated the changed messages into {}", folder));
        } catch (ProblemException | SettingsException e) {
            LOG.warn("The client code was not generated again: {}", e.getMessage());
        }
    }

    private void watch(SourceWatcher watcher) throws InterruptedException {
        // After the rush of the start.
        Thread.sleep(1000);
        watcher.warmUp();
        while (true) {
            (watcher.awaitChange() ? reloader.reload() : reloader.reloadTables()).join();
        }
    }
}
