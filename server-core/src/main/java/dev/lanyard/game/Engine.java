package dev.lanyard.game;

import dev.lanyard.accounts.Doorman;
import dev.lanyard.admin.DistinctError;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.control.Daemons;
import dev.lanyard.control.FromChild;
import dev.lanyard.control.Parent;
import dev.lanyard.control.ToChild;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.rules.GameException;
import dev.lanyard.game.rules.Rules;
import dev.lanyard.game.world.World;
import dev.lanyard.gen.Generator;
import dev.lanyard.project.GameClasses;
import dev.lanyard.project.GameFolder;
import dev.lanyard.project.SourceWatcher;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.settings.SettingsException;
import dev.lanyard.settings.SettingsFile;
import dev.lanyard.store.Store;
import dev.lanyard.tables.Tables;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The parts of a linked game process, wired together, and its life from start handlers to the last save. */
final class Engine {
    final Stage stage = new Stage();
    final Dispatcher dispatcher;
    final GameClock clock;
    final Reloader reloader;
    final AccountCommands accounts;
    final Controls controls;
    final TestPlayers testPlayers;
    final SaveWriter saveWriter;

    private final ToChild.Configure configuration;
    private final Parent parent;
    private final Inputs inputs;
    private final Store store;
    private final Saver saver;

    Engine(
            ToChild.Configure configuration,
            Parent parent,
            GameClasses classes,
            Rules rules,
            Store store,
            Meters meters,
            Inputs inputs,
            Outbox outbox) {
        this.configuration = configuration;
        this.parent = parent;
        this.inputs = inputs;
        this.store = store;
        Settings settings = configuration.settings();
        Seats seats = new Seats(outbox, store);
        saveWriter = new SaveWriter(store, inputs, meters);
        StateAlerts stateAlerts = new StateAlerts(meters.alerts);
        saver = new Saver(stage, store, seats, inputs, saveWriter, stateAlerts, rules);
        Recorder recorder = new Recorder(Path.of(configuration.data()), settings, meters.alerts, stateAlerts::noteAll);
        TrafficWatch traffic = new TrafficWatch(stage, seats);
        BugReports bugs = new BugReports(configuration, parent, stage, recorder, inputs);
        LiveHost host = new LiveHost(outbox, seats, saver, saveWriter, meters, inputs, recorder, traffic, bugs);
        Tables tables = Tables.read(Path.of(configuration.game()), rules.rowTypes(), rules.states());
        stage.set(new World(rules, tables, host, new SplittableRandom().nextLong()));

        Doorman doorman = new Doorman(settings, store, InstantSource.system());
        Selection selection = new Selection(stage, seats, saver, outbox);
        Logins logins = new Logins(settings, store, doorman, seats, saver, selection, outbox, stage, inputs);
        dispatcher = new Dispatcher(stage, seats, logins, selection, outbox, meters, recorder, traffic, bugs);
        clock = new GameClock(System::nanoTime, settings.get(Keys.DEBUG_PORT) != 0);
        accounts = new AccountCommands(
                store, doorman, (banned, reason) -> inputs.execute(() -> seats.ban(banned, reason, stage.world())));
        controls = new Controls(stage, clock, outbox, host, stateAlerts);
        testPlayers = new TestPlayers(stage, seats, logins, dispatcher);
        CodeSwap swap = new CodeSwap(stage, host, inputs, saver, store, world -> {
            meters.use(world.rules());
            stateAlerts.clear();
            recorder.start(world);
        });
        reloader = new Reloader(Path.of(configuration.game()), classes, stage, swap, inputs, this::generateClientCode);
    }

    void start() {
        SaveMigration.atStart(store, stage.rules());
        if (!stage.world().start()) {
            DistinctError error = dispatcher.meters().faults.errors().get(0);
            throw new GameException(error.handler() + " threw " + error.message() + ".");
        }
        if (configuration.settings().get(Keys.WATCH)) {
            GameFolder.at(Path.of(configuration.game()))
                    .map(SourceWatcher::new)
                    .ifPresent(watcher -> Daemons.start("watch", () -> watch(watcher)));
        }
    }

    /** Runs until the gateway says to stop, and then until everyone has left and is saved. */
    void run(Watchdog watchdog) throws InterruptedException {
        Settings settings = configuration.settings();
        Daemons.start("prepare", this::prepare);
        dispatcher.recorder().start(stage.world());
        saver.saveEvery(Duration.ofSeconds(settings.get(Keys.SAVE_SECONDS)));
        new MainLoop(dispatcher, inputs, TimeUnit.MILLISECONDS.toNanos(settings.get(Keys.TURN_BUDGET_MILLIS)), clock)
                .run();

        World world = stage.world();
        parent.send(new FromChild.Step(
                "The players are leaving and being saved ("
                        + world.game().players().size() + ")",
                false));
        world.stop();
        Thread.interrupted();
        dispatcher.outbox().publish();
        saveWriter.finish(parent, watchdog);
        store.close();
    }

    /** Pays for the codecs' first use off the main loop. */
    private void prepare() {
        try {

            stage.rules().prepare();
        } catch (IllegalArgumentException e) {
            LoggerFactory.getLogger(Engine.class).warn(e.getMessage());
        }
    }

    private void generateClientCode() {
        Logger log = LoggerFactory.getLogger(Engine.class);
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
