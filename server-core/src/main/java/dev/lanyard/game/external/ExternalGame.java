package dev.lanyard.game.external;

import dev.lanyard.admin.Ban;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Debugging;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.LoopStatus;
import dev.lanyard.admin.Reply;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.game.accounts.Authenticator;
import dev.lanyard.game.admin.AccountCommands;
import dev.lanyard.game.meters.Alerts;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.link.net.Transport;
import dev.lanyard.link.redis.GameEnd;
import dev.lanyard.link.redis.RedisBus;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.storage.database.Store;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The game process, when the game is a command. */
@SuppressWarnings("FutureReturnValueIgnored") // A command that fails completes with a refusal.
public final class ExternalGame {
    private static final Logger LOG = LoggerFactory.getLogger(ExternalGame.class);
    private static final long FOLLOW_MILLIS = 1000;

    private final ToChild.Configure configuration;
    private final Settings settings;
    private final Parent parent;
    private final Store store;
    private final Alerts alerts = new Alerts();
    private final RedisBus bus;
    private final GameEnd end;
    private final Bridge bridge;
    private final AccountCommands accounts;
    private final CompletableFuture<Void> stopAsked = new CompletableFuture<>();

    public ExternalGame(ToChild.Configure configuration, Parent parent) {
        this.configuration = configuration;
        this.parent = parent;
        settings = configuration.settings();
        Store.unpackLibraryIn(Path.of(configuration.data()));
        store = new Store(Path.of(configuration.data()), settings, InstantSource.system());
        Authenticator authenticator = new Authenticator(settings, store, InstantSource.system());
        bus = RedisBus.ofChild(configuration, parent, Transport.choose(settings).newLoop("bridge"));
        end = new GameEnd(bus, ProtocolKind.JSON, false, configuration.name());
        bridge = new Bridge(bus, end, settings, store, authenticator);
        accounts = new AccountCommands(
                store, authenticator, (banned, reason) -> bridge.execute(() -> bridge.sessions.ban(banned, reason)));
    }

    /** Runs the game until it ends or is stopped, and returns the status for this process. */
    public int run() throws IOException, InterruptedException {
        Daemons.start("control", this::obeySupervisor);
        bus.start();
        store.open(alerts).join();
        CompletableFuture.anyOf(end.established.thenComposeAsync(alone -> bridge.prepare(), bus.loop), stopAsked)
                .join();
        if (stopAsked.isDone()) {
            return 0;
        }
        Program program = startProgram();
        CompletableFuture<Integer> exit = program.exit();
        bridge.ready.thenRun(() -> {
            program.follow();
            parent.send(new FromChild.Ready());
        });
        try {
            while (!completesWithin(CompletableFuture.anyOf(exit, stopAsked), FOLLOW_MILLIS)) {
                program.follow();
            }
            if (!exit.isDone()) {
                logEveryoneOut();
                // Whether the program has saved cannot be seen from here.
                parent.send(new FromChild.Saved());
            }
            return stopAsked.isDone() ? 0 : exit.join();
        } finally {
            program.end();
            end.close();
            store.close();
        }
    }

    private Program startProgram() throws IOException {
        Path game = Path.of(configuration.game());
        String command = settings.get(Keys.GAME_COMMAND);
        LOG.info("Running {}, and waiting for it to subscribe to {}", command, bus.fullName(RequestChannel.CHANNEL));
        return new Program(
                command,
                Files.isDirectory(game) ? game : Path.of("").toAbsolutePath(),
                Map.of(
                        "LANYARD_REDIS", settings.get(Keys.REDIS),
                        "LANYARD_REQUESTS", bus.fullName(RequestChannel.CHANNEL),
                        "LANYARD_RESPONSES", bus.fullName(Bridge.RESPONSES)),
                parent);
    }

    /** The game gets the last requests and everyone's logout, which is its chance to save. */
    private void logEveryoneOut() throws InterruptedException {
        long deadline =
                ProcessClock.SYSTEM.nanos() + TimeUnit.SECONDS.toNanos(settings.get(Keys.GAME_STOP_SECONDS)) / 2;
        completesWithin(
                onLoop(end::finish).thenCompose(finished -> finished),
                TimeUnit.NANOSECONDS.toMillis(deadline - ProcessClock.SYSTEM.nanos()));
        bridge.execute(() -> {
            parent.send(new FromChild.Step("The players are logging out (" + bridge.sessions.count() + ")", false));
            bridge.players.stop();
        });
        while (onLoop(() -> !bridge.players.isEmpty() && bridge.requests.isHeard())
                        .join()
                && ProcessClock.SYSTEM.nanos() - deadline < 0) {
            Thread.sleep(10);
        }
    }

    private static boolean completesWithin(CompletableFuture<?> event, long millis) {
        return ProcessClock.SYSTEM
                .orTimeout(event.thenApply(done -> true), Duration.ofMillis(millis))
                .exceptionallyCompose(failure -> failure instanceof TimeoutException
                        ? CompletableFuture.completedFuture(false)
                        : CompletableFuture.failedFuture(failure))
                .join();
    }

    private void obeySupervisor() {
        do {
            ToChild message = parent.next();
            if (message instanceof ToChild.Stop) {
                stopAsked.complete(null);
            } else if (message instanceof ToChild.Poll poll) {
                accounts.bans(alerts)
                        .exceptionally(unreadable -> List.of())
                        .thenAcceptAsync(bans -> parent.send(report(poll.number(), bans)), bus.loop);
            } else if (message instanceof ToChild.Ask ask) {
                parent.answer(ask, execute(ask.command()));
            }
        } while (!parent.isGone());
        stopAsked.complete(null);
    }

    private FromChild.GameReport report(long number, List<Ban> bans) {
        // This process's memory says nothing about the game's.
        return new FromChild.GameReport(
                number,
                0,
                bridge.meters.status(),
                LoopStatus.NONE,
                Debugging.NONE,
                Map.of(),
                List.of(),
                bans,
                Map.of(),
                List.of(),
                alerts.all(),
                false);
    }

    private CompletableFuture<Reply> execute(Command command) {
        if (command instanceof Command.AddBan ban) {
            return accounts.execute(ban);
        } else if (command instanceof Command.RemoveBan unban) {
            return accounts.execute(unban);
        }
        return onLoop(() -> {
            if (command instanceof Command.Watch watch) {
                return Reply.with(bridge.meters.tap.look(watch.filter()));
            } else if (command instanceof Command.Describe) {
                return Reply.with(new Detail.Offer(List.of(), List.of()));
            } else if (command instanceof Command.ResetCounters) {
                bridge.meters.reset();
                return Reply.done("The counters are reset.");
            }
            return Reply.refused("That needs a Java game, and this one is run by " + Keys.GAME_COMMAND.key() + ".");
        });
    }

    private <T> CompletableFuture<T> onLoop(Supplier<T> work) {
        return CompletableFuture.supplyAsync(work, bus.loop);
    }
}
