package dev.lanyard.game;

import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Role;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.GameException;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.game.connector.GatewayConnector;
import dev.lanyard.game.connector.LocalGatewayConnector;
import dev.lanyard.game.connector.RedisGatewayConnector;
import dev.lanyard.game.external.ExternalGame;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.game.loop.Watchdog;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.output.Outbox;
import dev.lanyard.game.output.SendThread;
import dev.lanyard.link.LinkKind;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ParentPipe;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.link.frames.Hello;
import dev.lanyard.link.frames.LinkLimits;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.storage.database.Backups;
import dev.lanyard.storage.database.Store;
import dev.lanyard.storage.database.StoreException;
import dev.lanyard.storage.project.GameClasses;
import java.io.IOException;
import java.nio.file.Path;
import java.time.InstantSource;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The game process. */
public final class GameMain {
    private static final Logger LOG = LoggerFactory.getLogger(GameMain.class);

    private final Parent parent;
    private final ToChild.Configure configuration;

    private final Meters meters;
    private final InputQueue inputs;
    private final Watchdog watchdog;

    private final GatewayConnector connector;

    /** Null until the game is linked. */
    private volatile @Nullable GameProcess running;

    private GameMain(Parent parent, ToChild.Configure configuration, GameDefinition definition) {
        this.parent = parent;
        this.configuration = configuration;
        meters = new Meters(definition);
        inputs = new InputQueue(meters.mainThread);
        watchdog = new Watchdog(Thread.currentThread(), meters, parent, configuration.settings());
        ProtocolKind protocol = definition.codec().protocol();
        connector = LinkKind.of(configuration.settings()) == LinkKind.REDIS
                ? new RedisGatewayConnector(configuration, parent, protocol)
                : new LocalGatewayConnector(
                        new Hello(
                                configuration.secret(), ProcessHandle.current().pid(), protocol, LinkLimits.NO_WORLD),
                        inputs);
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
        GameClasses classes = GameClasses.open(Path.of(configuration.game()));
        classes.warnings().forEach(LOG::warn);
        GameDefinition definition = new GameDefinition(classes.all());
        new GameMain(parent, configuration, definition).run(classes, definition);
        return 0;
    }

    private void run(GameClasses classes, GameDefinition definition) throws IOException, InterruptedException {
        Thread loopThread = Thread.currentThread();
        parent.attributeLogs(() -> {
            Meters.Running call = meters.running();
            return call == null || call.player() == null || Thread.currentThread() != loopThread
                    ? null
                    : call.player().name();
        });
        Daemons.start("watchdog", watchdog::run);
        Daemons.start("control", this::obeySupervisor);
        Settings settings = configuration.settings();
        Store.unpackLibraryIn(Path.of(configuration.data()));
        Store store = new Store(Path.of(configuration.data()), settings, InstantSource.system());
        store.open(meters.alerts).join();
        connector.connect();
        SendThread sender = new SendThread(meters.sendThread);
        Outbox outbox = new Outbox(definition.codec().protocol().newProtocol(), sender);
        GameProcess game =
                new GameProcess(configuration, parent, classes, definition, store, meters, inputs, outbox, watchdog);
        game.start();
        connector.start(game.decoder(), LinkLimits.NO_WORLD);
        Daemons.start("send", sender::run);
        int debugPort = settings.get(Keys.DEBUG_PORT);
        if (debugPort != 0) {
            watchdog.expectDebugger(outbox::pulse);
            LOG.info("A debugger can attach to 127.0.0.1:{}", debugPort);
        }
        running = game;
        parent.send(new FromChild.Ready());
        game.run();
        sender.finish(connector::close);
    }

    private void obeySupervisor() throws InterruptedException {

        do {
            ToChild message = parent.next();
            if (message instanceof ToChild.Connect connect) {
                connector.found(connect);
            } else if (message instanceof ToChild.Stop) {
                stop();
            } else if (running != null) {
                running.hear(message);
            }
        } while (!parent.isGone());
        stop();
    }

    private void stop() {
        watchdog.startDeadline();
        if (running == null) {
            parent.exit(0);
        } else {
            running.stopping();
        }
        connector.finish();
    }
}
