package dev.lanyard.game;

import dev.lanyard.admin.DistinctError;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.GameException;
import dev.lanyard.engine.tables.Tables;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.accounts.Authenticator;
import dev.lanyard.game.admin.AccountCommands;
import dev.lanyard.game.admin.Controls;
import dev.lanyard.game.admin.GameAdminHandler;
import dev.lanyard.game.admin.GameReporter;
import dev.lanyard.game.admin.StopChecks;
import dev.lanyard.game.admin.TestPlayers;
import dev.lanyard.game.connector.LinkDecoder;
import dev.lanyard.game.dispatch.Dispatcher;
import dev.lanyard.game.dispatch.LiveHost;
import dev.lanyard.game.dispatch.MainLoop;
import dev.lanyard.game.login.Admission;
import dev.lanyard.game.login.CharacterSelection;
import dev.lanyard.game.login.GatewayEvents;
import dev.lanyard.game.login.Logins;
import dev.lanyard.game.login.LostSessions;
import dev.lanyard.game.login.WorldAdmission;
import dev.lanyard.game.login.WorldPresence;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.loop.GameClock;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.game.loop.Watchdog;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.output.Outbox;
import dev.lanyard.game.recorder.BugReports;
import dev.lanyard.game.recorder.Recorder;
import dev.lanyard.game.recorder.TrafficWatch;
import dev.lanyard.game.reload.CodeSwap;
import dev.lanyard.game.reload.Reloader;
import dev.lanyard.game.saves.SaveMigration;
import dev.lanyard.game.saves.SaveWriter;
import dev.lanyard.game.saves.Saver;
import dev.lanyard.game.saves.StateAlerts;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.settings.SettingsException;
import dev.lanyard.settings.SettingsFile;
import dev.lanyard.storage.database.Store;
import dev.lanyard.storage.project.GameClasses;
import dev.lanyard.storage.project.GameFolder;
import dev.lanyard.storage.project.SourceWatcher;
import dev.lanyard.tools.gen.Generator;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The parts of a linked game process, wired together, and its life from start handlers to the last save. */
final class GameProcess {
    private final CurrentWorld currentWorld = new CurrentWorld();
    private final ToChild.Configure configuration;
    private final Parent parent;
    private final Store store;
    private final Meters meters;
    private final Outbox outbox;
    private final Watchdog watchdog;
    private final Saver saver;
    private final SaveWriter saveWriter;
    private final Recorder recorder;
    private final BugReports bugs;
    private final Reloader reloader;
    private final MainLoop loop;
    private final LinkDecoder decoder;
    private final GameAdminHandler admin;
    private final GameReporter reporter;

    GameProcess(
            ToChild.Configure configuration,
            Parent parent,
            GameClasses classes,
            GameDefinition definition,
            Store store,
            Meters meters,
            InputQueue inputs,
            Outbox outbox,
            Watchdog watchdog) {
        this.configuration = configuration;
        this.parent = parent;
        this.meters = meters;
        this.outbox = outbox;
        this.watchdog = watchdog;
        this.store = store;
        Settings settings = configuration.settings();
        GameSessions sessions = new GameSessions(new WorldPresence(currentWorld, outbox), store);
        saveWriter = new SaveWriter(store, inputs, meters);
        StateAlerts stateAlerts = new StateAlerts(meters.alerts);
        saver = new Saver(currentWorld, store, sessions, inputs, saveWriter, stateAlerts, definition);
        recorder = new Recorder(Path.of(configuration.data()), settings, meters.alerts, stateAlerts::noteAll);
        TrafficWatch traffic = new TrafficWatch(currentWorld, sessions);
        bugs = new BugReports(configuration, parent, currentWorld, recorder, inputs);
        LiveHost host = new LiveHost(outbox, sessions, saver, saveWriter, meters, inputs, recorder, traffic, bugs);
        Tables tables = Tables.read(Path.of(configuration.game()), definition.rowTypes(), definition.states());
        currentWorld.set(new World(definition, tables, host, new SplittableRandom().nextLong()));

        Authenticator authenticator = new Authenticator(settings, store, InstantSource.system());
        CharacterSelection selection = new CharacterSelection(currentWorld, sessions, saver, outbox);
        Admission admission = new WorldAdmission(settings, currentWorld, saver, store.thread, selection);
        Logins logins = new Logins(settings, authenticator, sessions, admission, InstantSource.system(), inputs);
        Dispatcher dispatcher =
                new Dispatcher(currentWorld, sessions, logins, selection, outbox, meters, recorder, traffic, bugs);
        GameClock clock = new GameClock(System::nanoTime, settings.get(Keys.DEBUG_PORT) != 0);
        AccountCommands accounts = new AccountCommands(
                store, authenticator, (banned, reason) -> inputs.execute(() -> sessions.ban(banned, reason)));
        Controls controls = new Controls(currentWorld, clock, outbox, host, stateAlerts);
        TestPlayers testPlayers = new TestPlayers(currentWorld, sessions, logins, dispatcher);
        CodeSwap swap = new CodeSwap(currentWorld, host, inputs, saver, store, world -> {
            meters.use(world.definition());
            stateAlerts.clear();
            recorder.start(world);
        });
        reloader = new Reloader(
                Path.of(configuration.game()), classes, currentWorld, swap, inputs, this::generateClientCode);
        LostSessions lost = LostSessions.of(sessions, settings, store.thread, inputs);
        decoder = new LinkDecoder(
                new GatewayEvents(sessions, logins, lost),
                currentWorld,
                outbox,
                inputs,
                meters.decodeThread,
                watchdog::startDeadline);
        loop = new MainLoop(
                currentWorld,
                inputs,
                dispatcher::apply,
                outbox,
                recorder,
                meters,
                clock,
                TimeUnit.MILLISECONDS.toNanos(settings.get(Keys.TURN_BUDGET_MILLIS)));
        StopChecks stopChecks = new StopChecks(saver, saveWriter, reloader, inputs, watchdog);
        admin = new GameAdminHandler(
                inputs, meters, traffic.tap, controls, reloader, stopChecks, testPlayers, bugs, accounts, lost);
        reporter = new GameReporter(
                parent,
                inputs,
                watchdog,
                meters,
                clock,
                reloader,
                selection,
                accounts,
                lost,
                settings.get(Keys.DEBUG_PORT));
    }

    LinkDecoder decoder() {
        return decoder;
    }

    /** On the thread that listens to the supervisor. */
    void hear(ToChild message) throws InterruptedException {
        if (message instanceof ToChild.Poll poll) {
            parent.send(reporter.report(poll.number()));
        } else if (message instanceof ToChild.RecentLog log) {
            bugs.logArrived(log.lines());
        } else if (message instanceof ToChild.Ask ask) {
            parent.answer(ask, admin.execute(ask.command()));
        }
    }

    /** Everyone is about to be saved, so what could not be before no longer counts. */
    void stopping() {
        saveWriter.forgetUnencoded();
    }

    void start() {
        SaveMigration.atStart(store, currentWorld.definition());
        if (!currentWorld.world().start()) {
            DistinctError error = meters.faults.errors().get(0);
            throw new GameException(error.handler() + " threw " + error.message() + ".");
        }
        if (configuration.settings().get(Keys.WATCH)) {
            GameFolder.at(Path.of(configuration.game()))
                    .map(SourceWatcher::new)
                    .ifPresent(watcher -> Daemons.start("watch", () -> watch(watcher)));
        }
    }

    /** Runs until the gateway says to stop, and then until everyone has left and is saved. */
    void run() throws InterruptedException {
        Settings settings = configuration.settings();
        Daemons.start("prepare", this::prepare);
        recorder.start(currentWorld.world());
        saver.saveEvery(Duration.ofSeconds(settings.get(Keys.SAVE_SECONDS)));
        loop.run();
        World world = currentWorld.world();
        parent.send(new FromChild.Step(
                "The players are leaving and being saved ("
                        + world.game().players().size() + ")",
                false));
        world.stop();
        Thread.interrupted();
        outbox.publish();
        saveWriter.finish(parent, watchdog);
        store.close();
    }

    /** Pays for the codecs' first use off the main loop. */
    private void prepare() {
        try {

            currentWorld.definition().prepare();
        } catch (IllegalArgumentException e) {
            LoggerFactory.getLogger(GameProcess.class).warn(e.getMessage());
        }
    }

    private void generateClientCode() {
        Logger log = LoggerFactory.getLogger(GameProcess.class);
        try {
            // The file is read again, since installing into a Unity project changes the folder without a restart.
            Settings settings =
                    configuration.settings().with(SettingsFile.read(Path.of(configuration.data(), SettingsFile.NAME)));
            GameFolder.at(Path.of(configuration.game())).stream()
                    .flatMap(game -> Generator.of(game.root(), settings, game.root()).refresh().stream())
                    .forEach(folder -> log.info("Generated the changed messages into {}", folder));
        } catch (ProblemException | SettingsException e) {
            log.warn("The client code was not generated again: {}", e.getMessage());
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
