package dev.lanyard.supervisor;

import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Role;
import dev.lanyard.link.LinkKind;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.ToChild;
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
import java.util.stream.Stream;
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
    private final Announcer announcer;
    private final Watcher watcher;
    private FromChild.@Nullable Listening listening;
    private String secret = "";

    /** That of the processes that were last started. */
    private LinkKind link = LinkKind.LOCAL;

    /** What will have been lost if the game ends now; null until it has run, and once it has saved. */
    private @Nullable String unsaved;

    /** Hears what the processes do unasked. */
    interface Watcher {
        /** Every role that this supervisor runs is ready. The port is 0 if the gateway is not among them. */
        void ready(int port);

        void failed(Slot slot, Problem problem);

        void crashed(Crash crash);

        /** The game was told to stop, and has ended without saving everything. */
        void lost(String why);
    }

    Children(Launch launch, Loop loop, MergedLog log, Announcer announcer, Watcher watcher) {
        this.launch = launch;
        this.loop = loop;
        this.log = log;
        this.announcer = announcer;
        this.watcher = watcher;
    }

    /** The gateway and the game, or the one of them that this supervisor runs. */
    List<Slot> own() {
        return Stream.of(gateway, game).filter(slot -> launch.runs(slot.role())).toList();
    }

    /** Completes when those that have been told to stop have. */
    CompletableFuture<Void> departed() {
        return CompletableFuture.allOf(own().stream()
                .filter(slot -> slot.phase() == Phase.STOPPING)
                .map(Slot::vacated)
                .toArray(CompletableFuture<?>[]::new));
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

    /** Starts whichever of its roles has no process. */
    void start(Settings settings, LinkKind chosen) {
        link = chosen;
        // Both are spawned before anything else is done, so that their JVMs start meanwhile.
        Optional<Child> newGame = spawnIfMissing(game, settings);
        try {
            spawnIfMissing(gateway, settings).ifPresent(newGateway -> {
                byte[] random = new byte[16];
                new SecureRandom().nextBytes(random);
                secret = HexFormat.of().formatHex(random);
                configure(newGateway, secret);
            });
        } finally {
            newGame.ifPresent(child -> configure(child, secret));
        }
        connect();
    }

    private Optional<Child> spawnIfMissing(Slot slot, Settings settings) {
        return launch.runs(slot.role()) && slot.child() == null ? Optional.of(spawn(slot, settings)) : Optional.empty();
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
        if (game.wanted().isPresent() && !link.gameOutlivesGateway()) {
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
                announcer.step(Role.SUPERVISOR, missed, true);
                if (child.role() == Role.GAME) {
                    missedSaving(missed);
                }
                child.kill();
            }
        });
    }

    private void missedSaving(String why) {
        if (unsaved != null) {
            unsaved = why.replaceFirst("\\.?$", ".");
        }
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
            if (child.equals(slot.child()) && slot.phase() == Phase.STARTING && !slot.awaitsRedis) {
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
            announcer.step(slot.role(), step.description(), step.missedDeadline());
            if (slot.role() == Role.GAME && step.missedDeadline()) {
                missedSaving(step.description());
            }
        } else if (message instanceof FromChild.Saved) {
            unsaved = null;
        } else if (slot.wanted().filter(child::equals).isEmpty()) {
            return;
        } else if (message instanceof FromChild.Listening ports) {
            listening = ports;
            ready(slot);
            connect();
        } else if (message instanceof FromChild.Ready) {
            ready(slot);
        } else if (message instanceof FromChild.AwaitingRedis) {
            slot.awaitsRedis = true;
        } else if (message instanceof FromChild.WantLog) {
            loop.after(MergedLog.DELAY, () -> child.send(new ToChild.RecentLog(log.recent())));
        } else if (message instanceof FromChild.Failed failed) {
            watcher.failed(slot, failed.problem());
        }
    }

    private void ready(Slot slot) {
        slot.phase(Phase.RUNNING);
        if (slot.role() == Role.GAME) {
            unsaved = "The game process ended before it had saved.";
        }
        if (slot.role() != Role.BOTS
                && own().stream().allMatch(each -> each.running().isPresent())) {
            watcher.ready(port().orElse(0));
        }
    }

    private void ended(Slot slot, Child child) {
        Phase was = slot.phase();
        if (slot.role() == Role.GAME) {
            if (was == Phase.STOPPING && unsaved != null) {
                watcher.lost(unsaved);
            }
            unsaved = null;
        }
        slot.vacate();
        // On the local link, a game that loses its gateway stops by itself, and may be noticed first.
        boolean lostGateway = slot.role() != Role.GATEWAY
                && !link.gameOutlivesGateway()
                && gateway.wanted().filter(Child::isAlive).isEmpty();
        if (was != Phase.STOPPING && !lostGateway) {
            watcher.crashed(new Crash(slot, child.exit().join(), child.age(), was == Phase.RUNNING));
        }
    }
}
