package dev.lanyard.supervisor.lifecycle;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.link.LinkKind;
import dev.lanyard.link.logs.LogFiles;
import dev.lanyard.link.logs.LogText;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Setting;
import dev.lanyard.settings.Settings;
import dev.lanyard.settings.SettingsException;
import dev.lanyard.settings.SettingsFile;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.supervisor.host.Addresses;
import dev.lanyard.supervisor.logs.EventPublisher;
import dev.lanyard.supervisor.logs.MergedLog;
import dev.lanyard.supervisor.loop.SupervisorLoop;
import dev.lanyard.supervisor.process.Child;
import dev.lanyard.supervisor.process.ChildSlot;
import dev.lanyard.supervisor.process.Children;
import dev.lanyard.supervisor.process.Crash;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a server does next, given commands and what happens to its processes. Used on the {@link SupervisorLoop} alone. */
public final class Lifecycle implements Children.Watcher {
    private final Launch launch;
    private final SupervisorLoop loop;
    private final MergedLog log;
    private final EventPublisher events;
    private final Children children;
    private final FixWatcher fixes;
    private final Consumer<Settings> onSettings;
    private final Map<Role, Backoff> backoffs = Map.of(Role.GATEWAY, new Backoff(), Role.GAME, new Backoff());
    private Settings settings = Settings.DEFAULTS;
    private LinkKind link = LinkKind.LOCAL;
    private Phase phase = Phase.STOPPED;
    private @Nullable Problem problem;

    /** A failure that is logged once the processes have ended, or at once if a stop comes first. */
    private @Nullable Problem untold;

    /** What the game that was last told to stop could not save, until a reply has said so. */
    private @Nullable String loss;

    /** Completes when the saves are no longer being replaced, before which no game may start. */
    private CompletableFuture<Reply> restoring = CompletableFuture.completedFuture(Reply.done(""));

    /** The port since the server was last ready; 0 until then. */
    private int port;

    /** The port that was opened for a debugger, whatever the settings say; 0 if none was. */
    private int debugPort;

    /** Whether the server has been ready since it was last stopped. */
    private boolean served;

    /** Goes up with each command or failure that takes over, which cancels the steps that {@link #then} still holds. */
    private int plan;

    /** Completes when the server is next running, stopped or failed. */
    private CompletableFuture<Reply> settled = new CompletableFuture<>();

    /** {@code onSettings} hears the settings of each start; {@code startAgain} is run when a fix has been saved. */
    public Lifecycle(
            Launch launch,
            Child.Starter starter,
            SupervisorLoop loop,
            MergedLog log,
            EventPublisher events,
            Consumer<Settings> onSettings,
            Runnable startAgain) {
        this.onSettings = onSettings;
        this.launch = launch;
        this.loop = loop;
        this.log = log;
        this.events = events;
        this.children = new Children(launch, starter, loop, log, events, this);
        this.fixes = new FixWatcher(launch.game(), loop, () -> {
            if (phase == Phase.FAILED) {
                events.log(Level.INFO, "The game's files have changed, so it is started again.");
                startAgain.run();
            }
        });
    }

    public Children children() {
        return children;
    }

    public Phase phase() {
        return phase;
    }

    public @Nullable Problem problem() {
        return problem;
    }

    public boolean hasServed() {
        return served;
    }

    public Settings settings() {
        return settings;
    }

    public LinkKind link() {
        return link;
    }

    public void logLevel(Level level) {
        settings = settings.with(Keys.LOG_LEVEL, level.name());
        log.level(level);
    }

    public CompletableFuture<Reply> start() {
        return switch (phase) {
            case RUNNING -> CompletableFuture.completedFuture(Reply.done("The server is already running."));
            case STARTING, RESTARTING -> settled;
            case STOPPED, STOPPING, FAILED -> restart(false, true);
        };
    }

    public CompletableFuture<Reply> restart(boolean all) {
        return restart(all, false);
    }

    /** As {@link #restart(boolean, boolean)}, and opens a port for a debugger until the server stops. */
    public CompletableFuture<Reply> restartForDebugger(int freePort, boolean keepWorld) {
        debugPort = freePort;
        CompletableFuture<Reply> outcome = restart(false, keepWorld);
        if (outcome.isDone()) {
            // It was refused, and no later restart is to open the port unasked.
            debugPort = 0;
        }
        return outcome;
    }

    /** The first changed setting that a running world cannot be carried across, if the file can be read. */
    public Optional<Setting<?>> settingThatEndsTheWorld() {
        try {
            Settings read = readSettings();
            return Stream.<Setting<?>>of(Keys.GAME_COMMAND, Keys.ACCOUNTS_FILE)
                    .filter(setting -> !read.get(setting).equals(settings.get(setting)))
                    .findFirst();
        } catch (SettingsException refusedByTheRestart) {
            return Optional.empty();
        }
    }

    private Settings readSettings() {
        Settings read = SettingsFile.read(launch.settingsFile()).with(launch.overrides());
        return debugPort != 0 && read.get(Keys.DEBUG_PORT) == 0 ? read.with(Keys.DEBUG_PORT, debugPort) : read;
    }

    /** With {@code keepWorld} the processes end as in a crash, and the next game recovers the world. */
    public CompletableFuture<Reply> restart(boolean all, boolean keepWorld) {
        if (phase == Phase.STOPPING) {
            return CompletableFuture.completedFuture(Reply.refused("The server is stopping; wait until it has."));
        }
        Optional<Child> gateway = children.gateway.wanted();
        Settings read;
        try {
            read = readSettings();
        } catch (SettingsException e) {
            return cannotStart(new Problem(String.valueOf(e.getMessage()), "Correct the file and start again."));
        }
        LinkKind chosen = LinkKind.of(read);
        if (chosen == LinkKind.LOCAL
                && (launch.roles().size() == 1 || !read.get(Keys.GAME_COMMAND).isEmpty())) {
            return cannotStart(new Problem(
                    (launch.roles().size() == 1 ? "One role alone" : Keys.GAME_COMMAND.key()) + " needs Redis, and "
                            + Keys.REDIS.key() + " is empty.",
                    "Set it, as with --set " + Keys.REDIS.key() + "=redis://HOST:6379."));
        }
        settings = read;
        link = chosen;
        onSettings.accept(settings);
        log.level(LogText.level(settings));
        log.writeTo(new LogFiles(launch.data(), "lanyard", settings));
        backoffs.values().forEach(Backoff::reset);
        if (gateway.isEmpty() && !served) {
            children.all().forEach(ChildSlot::forgetRestarts);
        }
        boolean keepGateway = !all
                && launch.runs(Role.GAME)
                && gateway.filter(this::hasCurrentSettings).isPresent();
        List<String> restarted = children.own().stream()
                .filter(slot -> !keepGateway || slot.role() == Role.GAME)
                .map(slot -> "the " + slot.name())
                .toList();
        if (gateway.isPresent() || children.game.wanted().isPresent()) {
            events.log(
                    Level.INFO,
                    "Restarting " + String.join(" and ", restarted)
                            + (keepWorld && children.game.running().isPresent() ? "; the match goes on." : "."));
        }
        if (!keepWorld) {
            children.discardWorld();
        }
        CompletableFuture<Reply> outcome = settled;
        enter(served ? Phase.RESTARTING : Phase.STARTING);
        if (keepWorld) {
            then(children.suspend(!keepGateway), this::launch);
        } else {
            then(keepGateway ? children.releaseGame() : children.stopAll(), this::launch);
        }
        return outcome;
    }

    /** Runs {@code replace} on another thread, between the end of this game process and the start of the next. */
    public CompletableFuture<Reply> restore(Supplier<Reply> replace) {
        if (phase == Phase.STOPPING || !restoring.isDone()) {
            return CompletableFuture.completedFuture(
                    Reply.refused("The server is stopping or restoring; wait until it has."));
        }
        CompletableFuture<Boolean> due = new CompletableFuture<>();
        CompletableFuture<Reply> before = restoring;
        restoring = due.thenApplyAsync(
                unused -> {
                    Reply reply = replace.get();
                    events.log(reply.ok() ? Level.INFO : Level.ERROR, reply.text());
                    return reply;
                },
                loop.background("restore"));
        CompletableFuture<Reply> restarted = phase == Phase.STOPPED
                ? CompletableFuture.completedFuture(Reply.done("The server is still stopped."))
                : restart(false);
        if (children.game.wanted().isPresent()) {
            // The restart was refused.
            restoring = before;
            return restarted;
        }
        children.discardWorld();
        loop.after(children.game.vacated(), () -> due.complete(true));
        return restoring.thenCombine(
                restarted, (first, then) -> new Reply(first.ok() && then.ok(), first.text() + " " + then.text(), null));
    }

    /** Refuses a start, and leaves alone a server that is up. */
    public CompletableFuture<Reply> cannotStart(Problem why) {
        if (phase == Phase.STOPPED || phase == Phase.FAILED) {
            fail(why);
        }
        return CompletableFuture.completedFuture(refusal(why));
    }

    public CompletableFuture<Reply> stop() {
        if (phase == Phase.STOPPED) {
            return restoring.thenApply(over -> Reply.done("The server is already stopped."));
        }
        if (phase == Phase.STOPPING) {
            return settled;
        }
        if (untold != null) {
            tell(untold);
        }
        boolean busy = children.all().stream().anyMatch(slot -> slot.child() != null);
        settle(Reply.refused("The server was stopped before it was ready."));
        CompletableFuture<Reply> outcome = settled;
        if (busy) {
            events.log(Level.INFO, "Stopping.");
        }
        enter(Phase.STOPPING);
        fixes.stop();
        then(CompletableFuture.allOf(children.stopAll(), restoring), () -> {
            port = 0;
            debugPort = 0;
            served = false;
            children.all().forEach(slot -> slot.phase(Phase.STOPPED));
            if (busy) {
                events.log(Level.INFO, "Stopped.");
            }
            plan++;
            phase = Phase.STOPPED;
            problem = loss == null ? null : new Problem(loss, "What changed since the last save is lost.");
            events.phase(phase, problem);
            settle(Reply.done("The server has stopped."));
        });
        return outcome;
    }

    @Override
    public void ready(int listeningPort) {
        port = listeningPort;
        served = true;
        enter(Phase.RUNNING);
        String text = !launch.runs(Role.GATEWAY)
                ? launch.name() + " is running, for the gateways on its Redis"
                : (launch.runs(Role.GAME) ? launch.name() : "A gateway") + " is running at "
                        + Addresses.of(settings.get(Keys.BIND), port).get(0);
        events.log(Level.INFO, text);
        settle(Reply.done(text));
    }

    @Override
    public void failed(ChildSlot slot, Problem why) {
        if (slot.role() == Role.BOTS) {
            then(
                    children.stopBots(),
                    () -> events.crashed(Role.BOTS, refusal(why).text()));
            return;
        }
        // The gateway keeps the players connected until the game is fixed.
        boolean keepGateway = slot.role() == Role.GAME && served;
        plan++;
        untold = why;
        then(keepGateway ? children.releaseGame() : children.stopAll(), () -> {
            slot.phase(Phase.FAILED);
            fail(why);
        });
    }

    @Override
    public void crashed(Crash crash) {
        ChildSlot slot = crash.slot();
        String what = "The " + slot.name() + " process " + crash.how() + ".";
        Backoff backoff = backoffs.get(slot.role());
        if (backoff == null) {
            events.crashed(slot.role(), what);
            return;
        }
        Duration pause = backoff.afterCrash(crash.age(), crash.harmless()).orElse(null);
        if (pause == null) {
            events.crashed(slot.role(), what);
            failed(
                    slot,
                    new Problem(
                            "The " + slot.name() + " crashed " + Backoff.ATTEMPTS
                                    + " times in a row, so it is not started again; the last time it " + crash.how()
                                    + ".",
                            "Fix the cause that the log shows, then start the server again."));
            return;
        }
        events.crashed(
                slot.role(),
                what + " Restarting it" + (pause.isZero() ? "" : " in " + pause.toMillis() + " ms")
                        + (crash.recoverable() ? "; the match goes on." : "."));
        slot.phase(Phase.RESTARTING);
        enter(Phase.RESTARTING);
        CompletableFuture<Boolean> paused = new CompletableFuture<>();
        loop.after(pause, () -> paused.complete(true));
        then(CompletableFuture.allOf(children.departed(), paused), this::launch);
    }

    @Override
    public void again(String why) {
        events.startingAgain(why);
        enter(served ? Phase.RESTARTING : Phase.STARTING);
        then(children.departed(), this::launch);
    }

    @Override
    public void lost(String why) {
        loss = why;
    }

    private boolean hasCurrentSettings(Child gateway) {
        return Keys.all().stream()
                .filter(setting -> setting.effect() == Setting.Effect.FULL_RESTART)
                .allMatch(setting -> gateway.settings().get(setting).equals(settings.get(setting))
                        || (setting.equals(Keys.PORT) && settings.get(Keys.PORT) == 0));
    }

    private void launch() {
        if (!restoring.isDone()) {
            then(restoring, this::launch);
            return;
        }
        try {
            // "Any free port" is chosen once, so that players find the server again after a restart.
            children.start(settings.get(Keys.PORT) == 0 ? settings.with(Keys.PORT, port) : settings, link);
        } catch (ProblemException e) {
            failed(children.game, e.problem());
            return;
        }
        if (launch.runs(Role.GAME) && settings.get(Keys.WATCH)) {
            fixes.starting();
        }
    }

    private void tell(Problem why) {
        untold = null;
        why.lines().forEach(line -> events.log(Level.ERROR, line));
    }

    private void fail(Problem why) {
        tell(why);
        plan++;
        phase = Phase.FAILED;
        problem = why;
        events.phase(phase, why);
        fixes.failed();
        settle(refusal(why));
    }

    private void enter(Phase next) {
        plan++;
        problem = null;
        untold = null;
        if (phase != next) {
            phase = next;
            events.phase(next, null);
        }
    }

    private void settle(Reply reply) {
        CompletableFuture<Reply> waiting = settled;
        settled = new CompletableFuture<>();
        String lost = loss;
        loss = null;
        waiting.complete(lost == null ? reply : Reply.refused(reply.text() + "\nProgress was lost. " + lost));
    }

    /** Takes a step when the event has happened, unless the plan has changed by then. */
    private void then(CompletableFuture<?> event, Runnable step) {
        int planned = plan;
        if (event.isDone()) {
            step.run();
            return;
        }
        loop.after(event, () -> {
            if (plan == planned) {
                step.run();
            }
        });
    }

    private static Reply refusal(Problem why) {
        return Reply.refused(why.cause() + " " + why.remedy());
    }
}
