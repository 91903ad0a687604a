package dev.lanyard.game;

import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Role;
import dev.lanyard.api.Player;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.GameException;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.engine.tables.Tables;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.connector.GatewayConnector;
import dev.lanyard.game.connector.LocalGatewayConnector;
import dev.lanyard.game.connector.RedisGatewayConnector;
import dev.lanyard.game.external.ExternalGame;
import dev.lanyard.game.journal.Code;
import dev.lanyard.game.journal.JournalKeeper;
import dev.lanyard.game.journal.StoredBuilds;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.game.loop.Watchdog;
import dev.lanyard.game.meters.Alerts;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.output.SendThread;
import dev.lanyard.game.recovery.Recovered;
import dev.lanyard.game.recovery.Recovery;
import dev.lanyard.game.rewind.Earlier;
import dev.lanyard.game.rewind.RecordedMoment;
import dev.lanyard.game.saves.SaveMigration;
import dev.lanyard.link.LinkKind;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ParentPipe;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.link.frames.Hello;
import dev.lanyard.link.frames.LinkLimits;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.storage.database.Backups;
import dev.lanyard.storage.database.Store;
import dev.lanyard.storage.database.StoreException;
import dev.lanyard.storage.journal.GameLock;
import dev.lanyard.storage.journal.JournalFolder;
import dev.lanyard.storage.project.BuildStore;
import dev.lanyard.storage.project.GameClasses;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.io.IOException;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.time.InstantSource;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The game process. */
public final class GameMain {
    private static final Logger LOG = LoggerFactory.getLogger(GameMain.class);

    private final Parent parent;
    private final ToChild.Configure configuration;
    private final Settings settings;
    private final Path data;
    private final JournalFolder journals;
    private final StoredBuilds builds;
    private final Alerts alerts = new Alerts();

    /** It is made once the game's protocol is known. */
    private final CompletableFuture<GatewayConnector> connector = new CompletableFuture<>();

    /** Null until the game is linked. */
    private volatile @Nullable Running running;

    /** It belongs to the thread that listens to the supervisor. */
    private boolean stopping;

    private record Running(GameProcess game, Watchdog watchdog) {}

    private GameMain(Parent parent, ToChild.Configure configuration) {
        this.parent = parent;
        this.configuration = configuration;
        settings = configuration.settings();
        data = Path.of(configuration.data());
        journals = JournalFolder.in(data);
        builds = new StoredBuilds(
                new BuildStore(journals.builds(), Path.of(configuration.start().trustedBuilds())));
    }

    public static void main(String[] arguments) {
        Parent parent = ParentPipe.open(Role.GAME);
        int status = 1;
        try {
            status = parent.next() instanceof ToChild.Configure configuration ? run(parent, configuration) : 0;
        } catch (ProblemException e) {
            parent.send(new FromChild.Failed(e.problem()));
        } catch (GameException e) {
            if (e.getCause() != null && !(e.getCause() instanceof IllegalArgumentException)) {
                LOG.error("The game cannot start", e.getCause());
            }
            parent.send(new FromChild.Failed(
                    new Problem(String.valueOf(e.getMessage()), "Fix the game and start it again.")));
        } catch (Throwable e) {
            LOG.error("The game process failed", e);
        }
        parent.exit(status);
    }

    private static int run(Parent parent, ToChild.Configure configuration) throws IOException, InterruptedException {
        try {
            return play(parent, configuration);
        } catch (CompletionException e) {
            if (e.getCause() instanceof StoreException unusable) {
                throw new ProblemException(StoreException.explain(unusable), remedy(unusable, configuration.data()));
            }
            throw e;
        }
    }

    private static String remedy(StoreException failure, String data) {
        if (!failure.isAboutContent()) {
            return "The file has not been changed. Mend that, and start again.";
        }
        boolean backedUp =
                !new Backups(Path.of(data), InstantSource.system()).list().isEmpty()
                        && StoreException.explain(failure).contains(Store.SAVES_FILE);
        return "The file has not been changed: put a usable one in its place, or move it away to start afresh."
                + (backedUp
                        ? " To go back to a backup, list them with lanyard ctl backups --data \"" + data
                                + "\", and give ctl restore NAME the same --data."
                        : "");
    }

    private static int play(Parent parent, ToChild.Configure configuration) throws IOException, InterruptedException {
        if (!configuration.settings().get(Keys.GAME_COMMAND).isEmpty()) {
            return new ExternalGame(configuration, parent).run();
        }
        new GameMain(parent, configuration).play();
        return 0;
    }

    private void play() throws InterruptedException {
        Daemons.start("control", this::obeySupervisor);
        GameLock.claim(data);
        Store.unpackLibraryIn(data);
        Store store = new Store(data, settings, InstantSource.system());
        store.open(alerts).join();
        Recovery recovery = new Recovery(journals, builds, store.saves, store.thread, InstantSource.system());
        Recovered recovered = recovery.attempt(
                configuration.start().keepWorld(), configuration.start().last());
        Code code = recovered != null ? recovered.code() : today();
        GameDefinition definition = code.definition();

        Meters meters = new Meters(definition, alerts, System::nanoTime);
        attributeLogs(meters);
        InputQueue inputs = new InputQueue(meters.mainThread);
        Watchdog watchdog = new Watchdog(Thread.currentThread(), meters, parent, settings);
        Daemons.start("watchdog", watchdog::run);
        connector.complete(connectorFor(definition.codec().protocol(), inputs));
        connector.join().connect();

        ScheduledExecutorService keeper = Executors.newSingleThreadScheduledExecutor(Daemons.named("journal"));
        GameCore.Surroundings outside = surroundings(store, meters, inputs, keeper, watchdog);
        GameCore core = recovered != null ? GameCore.recover(outside, recovered) : startAfresh(outside, code);
        GameProcess game = new GameProcess(core, outside, builds, parent, watchdog);
        if (recovered != null) {
            core.resume(recovered, game::catchUp);
        }
        connector.join().start(core.decoder, core.journal.processState().world());
        Daemons.start("send", outside.sender()::run);
        int debugPort = settings.get(Keys.DEBUG_PORT);
        if (debugPort != 0) {
            watchdog.expectDebugger(core.outbox::pulse);
            LOG.info("A debugger can attach to 127.0.0.1:{}", debugPort);
        }
        running = new Running(game, watchdog);
        parent.send(new FromChild.Ready());

        game.run(keeper, recovery.incident());
        outside.sender().finish(connector.join()::close);
    }

    private Code today() {
        GameClasses classes = GameClasses.open(Path.of(configuration.game()));
        classes.warnings().forEach(LOG::warn);
        return builds.of(classes);
    }

    private GameCore startAfresh(GameCore.Surroundings outside, Code code) {
        GameDefinition definition = code.definition();
        Tables tables = Tables.read(Path.of(configuration.game()), definition.rowTypes(), definition.states());
        ToChild.From from = configuration.start().from();
        if (from != null) {
            Earlier moment = RecordedMoment.read(
                    from, Path.of(configuration.start().trustedBuilds()), Path.of(configuration.game()), code);
            GameCore core = GameCore.playOn(outside, code, tables, moment, new SecureRandom());
            World world = core.currentWorld.world();
            LOG.info(
                    "Playing on from {} ms of game time when someone logs in, on scratch saves in {}. The recorded players: {}",
                    world.now(),
                    data,
                    world.game().players().stream().map(Player::name).toList());
            return core;
        }
        SaveMigration.atStart(outside.store(), definition);
        return GameCore.start(outside, code, tables, new SecureRandom());
    }

    private GatewayConnector connectorFor(ProtocolKind protocol, InputQueue inputs) {
        return LinkKind.of(settings) == LinkKind.REDIS
                ? new RedisGatewayConnector(configuration, parent, protocol)
                : new LocalGatewayConnector(
                        new Hello(
                                configuration.secret(), ProcessHandle.current().pid(), protocol, LinkLimits.NO_WORLD),
                        inputs);
    }

    private GameCore.Surroundings surroundings(
            Store store, Meters meters, InputQueue inputs, ScheduledExecutorService keeper, Watchdog watchdog) {
        // More threads than cores on a small machine, because tasks often wait for a disk or a web service.
        int threads = Math.max(8, Runtime.getRuntime().availableProcessors());
        ThreadPoolExecutor tasks = new ThreadPoolExecutor(
                threads,
                threads,
                1,
                TimeUnit.MINUTES,
                new LinkedBlockingQueue<>(),
                new DefaultThreadFactory("task", true));
        tasks.allowCoreThreadTimeOut(true);
        Executor drainer = Executors.newSingleThreadExecutor(Daemons.named("ring"));
        return new GameCore.Surroundings(
                configuration,
                parent::send,
                store,
                store.saves,
                journals,
                new JournalKeeper(
                        journals, builds, JournalKeeper.Limits.of(settings), InstantSource.system(), keeper, drainer),
                meters,
                inputs,
                new SendThread(meters.sendThread),
                tasks,
                Executors.newSingleThreadExecutor(Daemons.named("recorder")),
                (delay, task) -> ProcessClock.SYSTEM.after(delay, keeper, task),
                System::nanoTime,
                ProcessClock.SYSTEM,
                InstantSource.system(),
                watchdog::startDeadline);
    }

    private void attributeLogs(Meters meters) {
        Thread loopThread = Thread.currentThread();
        parent.attributeLogs(() -> {
            Meters.Running call = meters.running();
            return call == null || call.player() == null || Thread.currentThread() != loopThread
                    ? null
                    : call.player().name();
        });
    }

    private void obeySupervisor() throws InterruptedException {
        // A chain, since a future runs its own dependents last to first, and the newest gateway has to be found last.
        CompletableFuture<GatewayConnector> told = connector;
        for (ToChild message = parent.next();
                !(message instanceof ToChild.Stop && parent.isGone());
                message = parent.next()) {
            Running now = running;
            if (message instanceof ToChild.Connect gateway) {
                told = told.thenApply(made -> {
                    made.found(gateway);
                    return made;
                });
            } else if (message instanceof ToChild.Stop || message instanceof ToChild.Suspend) {
                end(message instanceof ToChild.Suspend);
            } else if (now != null) {
                now.game().hear(message);
            }
        }
        // Nobody asked for that, so the next start has the same world if it can.
        Running now = running;
        end(now != null && now.game().isRecoverable() && !stopping);
    }

    private void end(boolean keepWorld) {
        Running now = running;
        if (now == null) {
            parent.exit(0);
            return;
        }
        now.watchdog().startDeadline();
        if (keepWorld) {
            now.game().suspend();
        } else {
            stopping = true;
            now.game().stopping();
            connector.join().finish();
        }
    }
}
