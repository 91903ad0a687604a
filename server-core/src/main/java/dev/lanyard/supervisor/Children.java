package dev.lanyard.supervisor;

import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Role;
import dev.lanyard.control.FromChild;
import dev.lanyard.control.ToChild;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.io.IOException;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Starts a server's processes, introduces them to each other, and stops them in order. Used on the {@link Loop}. */
final class Children {
    private static final Duration START_DEADLINE = Duration.ofSeconds(60);

    /** Lets a process that keeps its own deadline explain itself before it is killed. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    final Slot gateway = new Slot(Role.GATEWAY);
    final Slot game = new Slot(Role.GAME);
    final Slot bots = new Slot(Role.BOTS);

    private final Launch launch;
    private final Loop loop;
    private final MergedLog log;
    private final Journal journal;
    private final Watcher watcher;
    private FromChild.@Nullable Listening listening;
    private String secret = "";

    /** Hears about processes that have not been told to stop. */
    interface Watcher {
        void ready(int port);

        void failed(Slot slot, Problem problem);

        void crashed(Crash crash);
    }

    Children(Launch launch, Loop loop, MergedLog log, Journal journal, Watcher watcher) {
        this.launch = launch;
        this.loop = loop;
        this.log = log;
        this.journal = journal;
        this.watcher = watcher;
    }

    List<Slot> all() {
        return List.of(gateway, game, bots);
    }

    /** The port that players connect to, while there is one. */
    OptionalInt port() {
        return listening == null || gateway.running().isEmpty()
                ? OptionalInt.empty()
                : OptionalInt.of(listening.port());
    }

    /** Starts the game, and the gateway unless there is one. */
    void start(Settings settings) {
        // Both are spawned before anything else is done, so that their JVMs start meanwhile.
        Child newGame = spawn(game, settings);
        try {
            if (gateway.child() == null) {
                Child newGateway = spawn(gateway, settings);
                byte[] random = new byte[16];
                new SecureRandom().nextBytes(random);
                secret = HexFormat.of().formatHex(random);
                configure(newGateway, secret);
            }
        } finally {
            configure(newGame, secret);
        }
        connect();
    }

    /** The bots' process, started if need be. */
    Child bots(Settings settings) {
        return bots.running().orElseGet(() -> {
            Child child = spawn(bots, settings);
            configure(child, "");
            bots.phase(Phase.RUNNING);
            return child;
        });
    }

    CompletableFuture<Void> stopBots() {
        tellToStop(bots).ifPresent(child -> killAfter(child, GRACE.multipliedBy(2), "The bots did not stop in time."));
        return bots.vacated();
    }

    /** Stops the game while the gateway keeps the players. */
    CompletableFuture<Void> releaseGame() {
        if (game.wanted().isPresent()) {
            gateway.running().ifPresent(child -> child.send(new ToChild.ReleaseGame()));
        }
        return stopGame();
    }

    CompletableFuture<Void> stopAll() {
        Optional<Child> leaving = tellToStop(gateway);
        CompletableFuture<Void> gameGone = stopGame();
        leaving.ifPresent(child -> {
            int seconds = child.settings().get(Keys.CLOSE_SECONDS);
            String missed = "The gateway did not stop within " + seconds + " s (" + Keys.CLOSE_SECONDS.key()
                    + ") and was killed.";
            loop.after(gameGone, () -> killAfter(child, GRACE.multipliedBy(2).plusSeconds(seconds), missed));
        });
        return CompletableFuture.allOf(stopBots(), gameGone, gateway.vacated());
    }

    private CompletableFuture<Void> stopGame() {
        tellToStop(game).ifPresent(child -> {
            int seconds = child.settings().get(Keys.GAME_STOP_SECONDS);
            killAfter(
                    child,
                    GRACE.plusSeconds(seconds),
                    "The game did not stop within " + seconds + " s (" + Keys.GAME_STOP_SECONDS.key()
                            + ") and was killed, so it could not save.");
        });
        return game.vacated();
    }

    private static Optional<Child> tellToStop(Slot slot) {
        Optional<Child> wanted = slot.wanted();
        wanted.ifPresent(child -> {
            slot.phase(Phase.STOPPING);
            child.send(new ToChild.Stop());
        });
        return wanted;
    }

    private void killAfter(Child child, Duration deadline, String missed) {
        loop.after(deadline, () -> {
            if (child.isAlive()) {
                journal.step(Role.SUPERVISOR, missed, true);
                child.kill();
            }
        });
    }

    private Child spawn(Slot slot, Settings settings) {
        Process process;
        try {
            process = ChildJvm.of(slot.role(), launch, settings).start();
        } catch (IOException e) {
            throw new ProblemException(
                    "The " + slot.name() + " process cannot be started (" + e.getMessage() + ").",
                    "Check that the Java installation is complete.");
        }
        Child child = new Child(
                slot.role(), settings, process, log, (from, message) -> loop.execute(() -> heard(slot, from, message)));
        slot.fill(child);
        loop.after(child.exit(), () -> ended(slot, child));
        loop.after(START_DEADLINE, () -> {
            if (child.equals(slot.child()) && slot.phase() == Phase.STARTING) {
                watcher.failed(
                        slot,
                        new Problem(
                                "The " + slot.name() + " was not ready after " + START_DEADLINE.toSeconds() + " s.",
                                "Look in the log for what it is waiting for."));
            }
        });
        return child;
    }

    private void configure(Child child, String linkSecret) {
        child.send(new ToChild.Configure(
                child.settings(),
                launch.name(),
                launch.game().toString(),
                launch.data().toString(),
                linkSecret));
    }

    private void connect() {
        FromChild.Listening ports = listening;
        if (ports != null && gateway.running().isPresent()) {
            game.wanted().ifPresent(child -> child.send(new ToChild.Connect(ports.linkPort())));
        }
    }

    private void heard(Slot slot, Child child, FromChild message) {
        if (message instanceof FromChild.Step step) {
            journal.step(slot.role(), step.description(), step.missedDeadline());
        } else if (slot.wanted().filter(child::equals).isEmpty()) {
            return;
        } else if (message instanceof FromChild.Listening ports) {
            listening = ports;
            slot.phase(Phase.RUNNING);
            connect();
        } else if (message instanceof FromChild.Ready) {
            slot.phase(Phase.RUNNING);
            if (slot.role() == Role.GAME) {
                port().ifPresent(watcher::ready);
            }
        } else if (message instanceof FromChild.WantLog) {
            loop.after(MergedLog.DELAY, () -> child.send(new ToChild.RecentLog(log.recent())));
        } else if (message instanceof FromChild.Failed failed) {
            watcher.failed(slot, failed.problem());
        }
    }

    private void ended(Slot slot, Child child) {
        Phase was = slot.phase();
        slot.vacate();
        // A game that loses its gateway stops by itself, and may be noticed first.
        boolean lostGateway = slot.role() != Role.GATEWAY
                && gateway.wanted().filter(Child::isAlive).isEmpty();
        if (was != Phase.STOPPING && !lostGateway) {
            watcher.crashed(new Crash(slot, child.exit().join(), child.age(), was == Phase.RUNNING));
        }
    }
}
