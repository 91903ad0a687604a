package dev.lanyard.supervisor.process;

import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Role;
import dev.lanyard.engine.journal.Journal;
import dev.lanyard.link.LinkKind;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.storage.journal.JournalFolder;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.supervisor.host.UserFolder;
import dev.lanyard.supervisor.logs.EventPublisher;
import dev.lanyard.supervisor.logs.MergedLog;
import dev.lanyard.supervisor.loop.SupervisorLoop;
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

/** Starts a server's processes, introduces them to each other, and stops them in order. Used on the {@link SupervisorLoop}. */
public final class Children {
    private static final Duration START_DEADLINE = Duration.ofSeconds(60);

    /** Lets a process that keeps its own deadline explain itself before it is killed. */
    private static final Duration GRACE = Duration.ofSeconds(2);

    private static final Duration SUSPEND_DEADLINE = Duration.ofSeconds(3);
    private static final Duration STOP_POLL = Duration.ofMillis(500);

    public final ChildSlot gateway = new ChildSlot(Role.GATEWAY);
    public final ChildSlot game = new ChildSlot(Role.GAME);
    public final ChildSlot bots = new ChildSlot(Role.BOTS);

    private final Launch launch;
    private final Child.Starter starter;
    private final SupervisorLoop loop;
    private final MergedLog log;
    private final EventPublisher events;
    private final Watcher watcher;
    private FromChild.@Nullable Listening listening;
    private String secret = "";

    /** How the processes that were last started are linked. */
    private LinkKind link = LinkKind.LOCAL;

    private GameLoss loss = new GameLoss();

    /** What the last game process to report said of its journal. A poisoned request may end the next before it does. */
    private boolean wasRecoverable;

    /** False from {@link #discardWorld} until a game has started without it. */
    private boolean keepWorld = true;

    /** Only the first world goes on from a recording. */
    private boolean hasPlayed;

    private ToChild.Ending lastEnding = ToChild.Ending.IMPOSED;

    /** Hears what the processes do unasked. */
    public interface Watcher {
        /** Every role that this supervisor runs is ready. The port is 0 if the gateway is not among them. */
        void ready(int port);

        void failed(ChildSlot slot, Problem problem);

        void crashed(Crash crash);

        /** The game is about to exit, and has asked for a new process. */
        void again(String why);

        /** The game was told to stop, and has ended without saving everything. */
        void lost(String why);
    }

    public Children(
            Launch launch,
            Child.Starter starter,
            SupervisorLoop loop,
            MergedLog log,
            EventPublisher events,
            Watcher watcher) {
        this.launch = launch;
        this.starter = starter;
        this.loop = loop;
        this.log = log;
        this.events = events;
        this.watcher = watcher;
    }

    /** The gateway and the game, or the one of them that this supervisor runs. */
    public List<ChildSlot> own() {
        return Stream.of(gateway, game).filter(slot -> launch.runs(slot.role())).toList();
    }

    /** Completes when every process that has been told to stop has ended. */
    public CompletableFuture<Void> departed() {
        return CompletableFuture.allOf(own().stream()
                .filter(slot -> slot.phase() == Phase.STOPPING)
                .map(ChildSlot::vacated)
                .toArray(CompletableFuture<?>[]::new));
    }

    public List<ChildSlot> all() {
        return List.of(gateway, game, bots);
    }

    /** The port that players connect to, while there is one. */
    public OptionalInt port() {
        return listening == null || gateway.running().isEmpty()
                ? OptionalInt.empty()
                : OptionalInt.of(listening.port());
    }

    /** Starts whichever of its roles has no process. */
    public void start(Settings settings, LinkKind chosen) {
        link = chosen;
        // Both are spawned before anything else is done, so that their JVMs start meanwhile.
        Optional<Child> newGame = spawnIfMissing(game, settings);
        try {
            spawnIfMissing(gateway, settings).ifPresent(newGateway -> configure(newGateway, secret()));
        } finally {
            newGame.ifPresent(child -> configure(child, secret()));
        }
        connect();
    }

    /** Makes the next game start from its saves, even if this one is killed and leaves its journal. */
    public void discardWorld() {
        keepWorld = false;
    }

    /** The same for every process, since either end of the link can outlive the other. */
    private String secret() {
        if (secret.isEmpty()) {
            byte[] random = new byte[16];
            new SecureRandom().nextBytes(random);
            secret = HexFormat.of().formatHex(random);
        }
        return secret;
    }

    private Optional<Child> spawnIfMissing(ChildSlot slot, Settings settings) {
        return launch.runs(slot.role()) && slot.child() == null ? Optional.of(spawn(slot, settings)) : Optional.empty();
    }

    /** The bots' process, started if need be. */
    public Child bots(Settings settings) {
        return bots.running().orElseGet(() -> {
            Child child = spawn(bots, settings);
            configure(child, "");
            bots.phase(Phase.RUNNING);
            return child;
        });
    }

    public CompletableFuture<Void> stopBots() {
        tellToStop(bots).ifPresent(child -> killAfter(child, GRACE.multipliedBy(2), "The bots did not stop in time."));
        return bots.vacated();
    }

    /** Stops the game while the gateway keeps the players. */
    public CompletableFuture<Void> releaseGame() {
        if (game.wanted().isPresent() && !link.gameTellsGateways()) {
            gateway.running().ifPresent(child -> child.send(new ToChild.ReleaseGame()));
        }
        return stopGame();
    }

    public CompletableFuture<Void> stopAll() {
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

    /** Ends the game, and maybe the gateway, as a crash would: the world stays in the journal, and clients resume. */
    public CompletableFuture<Void> suspend(boolean gatewayToo) {
        game.wanted().ifPresent(child -> {
            child.send(new ToChild.Suspend());
            awaitSuspension(child);
        });
        if (!gatewayToo) {
            return game.vacated();
        }
        gateway.wanted().ifPresent(child -> {
            gateway.phase(Phase.STOPPING);
            // Its orderly stop would tell the clients that their sessions are over.
            loop.after(game.vacated(), child::kill);
        });
        return CompletableFuture.allOf(game.vacated(), gateway.vacated());
    }

    private void awaitSuspension(Child child) {
        game.phase(Phase.STOPPING);
        loss.saved();
        loop.after(SUSPEND_DEADLINE, () -> {
            if (child.isAlive()) {
                child.kill();
            }
        });
    }

    private CompletableFuture<Void> stopGame() {
        tellToStop(game).ifPresent(child -> {
            int seconds = child.settings().get(Keys.GAME_STOP_SECONDS);
            String how = "The game did not stop within " + seconds + " s (" + Keys.GAME_STOP_SECONDS.key()
                    + ") and was killed";
            loop.after(GRACE.plusSeconds(seconds), () -> killGame(child, how));
            watchStop(child);
        });
        return game.vacated();
    }

    /** Keeps a stopping game's report fresh, and does not let a restart wait for one that is stuck and can be spared. */
    private void watchStop(Child child) {
        loop.after(child.poll(), () -> {
            String stuckIn = reportOf(child).map(it -> it.loop().stuckIn()).orElse(null);
            if (stuckIn != null && isRecoverable(child) && !keepWorld) {
                killGame(child, "The game is stuck in " + stuckIn + " and was killed");
            } else if (child.isAlive()) {
                loop.after(STOP_POLL, () -> watchStop(child));
            }
        });
    }

    private void killGame(Child child, String how) {
        if (child.isAlive()) {
            cutShort(child, how);
            child.kill();
        }
    }

    /** A game on a breakpoint never heard that its sessions are over, and the next would keep their places. */
    private void markStopping() {
        try {
            Journal.markStopping(JournalFolder.in(launch.data()));
        } catch (IOException | IllegalArgumentException e) {
            events.step(
                    Role.SUPERVISOR,
                    "The journal cannot be marked as stopped, so the next start may go on with its world: " + e,
                    false);
        }
    }

    private void cutShort(Child child, String how) {
        events.step(Role.SUPERVISOR, loss.cutShort(how, isRecoverable(child)), true);
    }

    private static Optional<FromChild.GameReport> reportOf(Child game) {
        return game.report().map(report -> report instanceof FromChild.GameReport figures ? figures : null);
    }

    /** Whether a game's journal would bring it back, as it last said. */
    public static boolean isRecoverable(Child game) {
        return reportOf(game).filter(FromChild.GameReport::recoverable).isPresent();
    }

    private static Optional<Child> tellToStop(ChildSlot slot) {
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
                events.step(Role.SUPERVISOR, missed, true);
                child.kill();
            }
        });
    }

    private Child spawn(ChildSlot slot, Settings settings) {
        Child child;
        try {
            child = starter.start(
                    slot.role(), settings, (from, message) -> loop.execute(() -> heard(slot, from, message)));
        } catch (IOException e) {
            throw new ProblemException(
                    "The " + slot.name() + " process cannot be started (" + e.getMessage() + ").",
                    "Check that the Java installation is complete.");
        }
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
                linkSecret,
                new ToChild.Start(
                        keepWorld,
                        lastEnding,
                        launch.attended(),
                        UserFolder.trustedBuilds().toString(),
                        hasPlayed ? null : launch.from())));
    }

    private void connect() {
        FromChild.Listening ports = listening;
        if (ports != null && gateway.running().isPresent()) {
            game.wanted().ifPresent(child -> child.send(new ToChild.Connect(ports.linkPort(), ports.gateway())));
        }
    }

    private void heard(ChildSlot slot, Child child, FromChild message) {
        if (message instanceof FromChild.Step step) {
            events.step(slot.role(), step.description(), step.missedDeadline());
            if (slot.role() == Role.GAME && step.missedDeadline()) {
                loss.savingFailed(step.description());
            }
        } else if (message instanceof FromChild.Overdue overdue) {
            cutShort(child, overdue.how());
        } else if (message instanceof FromChild.Saved) {
            loss.saved();
        } else if (slot.wanted().filter(child::equals).isEmpty()) {
            return;
        } else if (message instanceof FromChild.Listening ports) {
            listening = ports;
            ready(slot);
            connect();
        } else if (message instanceof FromChild.Ready) {
            ready(slot);
        } else if (message instanceof FromChild.Again again) {
            keepWorld = true;
            awaitSuspension(child);
            watcher.again(again.why());
        } else if (message instanceof FromChild.AwaitingRedis) {
            slot.awaitsRedis = true;
        } else if (message instanceof FromChild.WantLog) {
            loop.after(MergedLog.DELAY, () -> child.send(new ToChild.RecentLog(log.recent())));
        } else if (message instanceof FromChild.Failed failed) {
            watcher.failed(slot, failed.problem());
        }
    }

    private void ready(ChildSlot slot) {
        slot.phase(Phase.RUNNING);
        if (slot.role() == Role.GAME) {
            loss.ready();
            hasPlayed = true;
            // Without a panel, nothing else asks whether it is recoverable before it crashes.
            slot.running().ifPresent(child -> {
                var unused = child.poll();
            });
            keepWorld = true;
        }
        if (slot.role() != Role.BOTS
                && own().stream().allMatch(each -> each.running().isPresent())) {
            watcher.ready(port().orElse(0));
        }
    }

    private void tellLoss(boolean recoverable) {
        if (loss.isKeptByJournal(recoverable)) {
            markStopping();
            events.step(Role.SUPERVISOR, "No progress is lost: the journal keeps it for the next start.", false);
        }
        loss.loss(recoverable).ifPresent(watcher::lost);
    }

    private void ended(ChildSlot slot, Child child) {
        Phase was = slot.phase();
        wasRecoverable = reportOf(child).map(FromChild.GameReport::recoverable).orElse(wasRecoverable);
        Crash crash = new Crash(
                slot,
                child.exit().join(),
                child.age(),
                was == Phase.RUNNING,
                slot.role() == Role.GAME && wasRecoverable && keepWorld);
        if (slot.role() == Role.GAME) {
            lastEnding = was == Phase.STOPPING ? ToChild.Ending.IMPOSED : crash.ending();
            if (was == Phase.STOPPING) {
                tellLoss(isRecoverable(child));
            }
            loss = new GameLoss();
        }
        slot.vacate();
        if (was != Phase.STOPPING) {
            watcher.crashed(crash);
        }
    }
}
