package dev.lanyard.panel.model;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Server;
import dev.lanyard.admin.ServerEvent;
import dev.lanyard.admin.Status;
import dev.lanyard.settings.Setting;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Function;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.ReadOnlyLongProperty;
import javafx.beans.property.ReadOnlyLongWrapper;
import javafx.beans.property.ReadOnlyObjectProperty;
import javafx.beans.property.ReadOnlyObjectWrapper;
import javafx.beans.property.SimpleObjectProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The panel's link to one server. Its properties change, and its methods are called, on the UI thread. */
public final class ServerModel implements AutoCloseable {
    /** How far back the charts reach. */
    public static final long HISTORY_MILLIS = 60_000;

    /** The time between two {@link #beats}. */
    public static final long BEAT_MILLIS = 250;

    /** Rates are taken over about a second, since shorter spans make them flicker. */
    private static final long RATE_MILLIS = 900;

    private static final double BUSY_MESSAGES_PER_SECOND = 20_000;
    private static final int BUSY_POLL_EVERY = 4;

    private static final String RELOAD_FAILED = "The reload failed";
    private static final String DID_NOT_WORK = "That did not work";

    private final Server server;
    private final Desktop desktop;
    private final Executor ui;
    private final LogBuffer log;
    private final ReadOnlyObjectWrapper<Reading> reading;
    private final Deque<Status> recent = new ArrayDeque<>();
    private final Deque<Reading> history = new ArrayDeque<>();
    private final ObservableList<ServerEvent.ShutdownStep> steps = FXCollections.observableArrayList();
    private final AtomicBoolean polling = new AtomicBoolean();
    private final ObjectProperty<Setting.Effect> pendingRestart = new SimpleObjectProperty<>(Setting.Effect.AT_ONCE);
    private final ReadOnlyLongWrapper beats = new ReadOnlyLongWrapper();
    private final Runnable unsubscribe;

    /** Whether the restart under way is one that nobody asked for, which does not read the settings again. */
    private boolean unasked;

    private volatile boolean busy;

    /** The polling timer's own. */
    private int turns;

    public ServerModel(String game, Server server, Desktop desktop, Executor ui) {
        this.server = server;
        this.desktop = desktop;
        this.ui = ui;
        log = new LogBuffer(ui);
        reading = new ReadOnlyObjectWrapper<>(Reading.none(game));
        unsubscribe = server.subscribe(new Server.Listener() {
            @Override
            public void logged(List<LogLine> lines) {
                log.add(lines);
            }

            @Override
            public void happened(ServerEvent event) {
                ui.execute(() -> show(event));
            }
        });
    }

    public ReadOnlyObjectProperty<Reading> reading() {
        return reading.getReadOnlyProperty();
    }

    public Status status() {
        return reading.get().now();
    }

    /** The last minute's readings, oldest first, without their players. */
    public List<Reading> history() {
        return List.copyOf(history);
    }

    public LogBuffer log() {
        return log;
    }

    /** The steps of the latest shutdown so far. */
    public ObservableList<ServerEvent.ShutdownStep> shutdownSteps() {
        return steps;
    }

    /** What it takes for the settings that were saved here to be in force. */
    public ObjectProperty<Setting.Effect> pendingRestart() {
        return pendingRestart;
    }

    /** Counts up a few times a second, for the pages that fetch what they show. */
    public ReadOnlyLongProperty beats() {
        return beats.getReadOnlyProperty();
    }

    /** Any thread may call this. */
    public void beat() {
        ui.execute(() -> beats.set(beats.get() + 1));
    }

    /** Polls, but skips most turns while the server is so busy that it needs the processor more than the charts do. */
    public void pollOnSchedule() {
        if (!busy || ++turns % BUSY_POLL_EVERY == 0) {
            poll();
        }
    }

    /** Fetches fresh figures, unless the last ones are still on their way. Any thread may call this. */
    public void poll() {
        if (polling.compareAndSet(false, true)) {
            var unused = server.status()
                    .whenCompleteAsync(
                            (status, failure) -> {
                                polling.set(false);
                                if (status != null) {
                                    record(status);
                                }
                            },
                            ui);
        }
    }

    /** Carries out a command and tells the person how it went. */
    public void run(Command command) {
        run(command, desktop::done);
    }

    /** Carries out a command, and hands on its result or says why it failed. */
    public void run(Command command, Consumer<String> done) {
        ask(command, reply -> {
            // A failed start has its banner.
            if (reply.ok() || command instanceof Command.Start) {
                done.accept(reply.text());
            } else if (reply.obstacle().isPresent()) {
                confirmAnyway(reply.obstacle().get(), verb(command), () -> run(new Command.Anyway(command), done));
            } else {
                desktop.warn(DID_NOT_WORK, reply.text());
            }
            poll();
        });
    }

    private static String verb(Command command) {
        return command instanceof Command.Stop ? "Stop" : command instanceof Command.RewindTo ? "Rewind" : "Restart";
    }

    /** Carries out a command, and leaves it to the caller to show the reply. */
    public void ask(Command command, Consumer<Reply> answered) {
        var unused = server.execute(command)
                .exceptionally(failure -> Reply.refused(failure.toString()))
                .thenAcceptAsync(answered, ui);
    }

    /** Reloads the game's code. A failure raises one notification, whether the reply or the status tells of it. */
    public void reload() {
        reload(new Command.Reload());
    }

    /** Carries out the reload that is held. */
    public void reloadAnyway() {
        reload(new Command.Anyway(new Command.Reload()));
    }

    private void reload(Command command) {
        Problem known = status().debugging().reloadProblem();
        desktop.done("Reloading…");
        ask(command, reply -> {
            desktop.done(reply.ok() ? reply.text() : "");
            var unused = server.status()
                    .thenAcceptAsync(
                            status -> {
                                if (!reply.ok()
                                        && Objects.equals(
                                                known, status.debugging().reloadProblem())) {
                                    desktop.warn(RELOAD_FAILED, reply.text());
                                }
                                poll();
                            },
                            ui);
        });
    }

    /** Restarts the game, and the gateway too if that is asked for or a saved setting needs it. */
    public void restart(boolean all) {
        Runnable restart = () -> {
            // The game's files are checked before its phase changes.
            desktop.done("Restarting…");
            run(new Command.Restart(all));
        };
        if (all || pendingRestart.get() == Setting.Effect.FULL_RESTART) {
            confirmDisconnect("Restart the whole server?", "Restart", restart);
        } else {
            restart.run();
        }
    }

    /** Restarts what a saved setting needs restarted, while the match goes on. */
    public void restartKeeping() {
        keeping(keep -> new Command.Restart(false, keep));
    }

    /** Gives the game a port for a debugger, while the match goes on. */
    public void openDebugPort() {
        keeping(Command.OpenDebugPort::new);
    }

    /** Runs a restart that keeps the world, and where that cannot be done offers the same without. */
    private void keeping(Function<Boolean, Command> restart) {
        Runnable plain = () -> {
            desktop.done("Restarting…");
            run(restart.apply(false));
        };
        Runnable kept = () -> {
            desktop.done("Restarting…");
            ask(restart.apply(true), reply -> {
                if (reply.obstacle().isPresent()) {
                    confirmAnyway(reply.obstacle().get(), "Restart", plain);
                } else if (reply.ok()) {
                    desktop.done(reply.text());
                } else {
                    desktop.warn(DID_NOT_WORK, reply.text());
                }
                poll();
            });
        };
        if (pendingRestart.get() == Setting.Effect.FULL_RESTART) {
            confirmDisconnect("Restart the whole server?", "Restart", kept);
        } else {
            kept.run();
        }
    }

    /** Saves everyone and runs an action that ends the game, after asking if saving fails. */
    public void confirmSaved(String verb, Runnable action) {
        desktop.done("Saving…");
        ask(
                new Command.SaveAll(),
                reply -> reply.obstacle().ifPresentOrElse(problem -> confirmAnyway(problem, verb, action), action));
    }

    private void confirmAnyway(Problem obstacle, String verb, Runnable action) {
        desktop.done("");
        desktop.confirm(verb + " anyway?", obstacle.cause() + " " + obstacle.remedy(), verb + " anyway", action);
    }

    /** Runs an action that disconnects everyone, after asking if anyone is connected. */
    public void confirmDisconnect(String question, String verb, Runnable action) {
        int players = status().traffic().players();
        if (players == 0) {
            action.run();
        } else {
            desktop.confirm(question, Format.count(players, "player") + " will be disconnected.", verb, action);
        }
    }

    @Override
    public void close() {
        unsubscribe.run();
    }

    private void record(Status status) {
        Status before = recent.isEmpty() ? status : recent.getFirst();
        while (!recent.isEmpty() && status.time() - recent.getFirst().time() >= RATE_MILLIS) {
            before = recent.removeFirst();
        }
        recent.addLast(status);
        Reading next = new Reading(before, status);
        busy = next.rate(before.traffic().messagesIn(), status.traffic().messagesIn()) > BUSY_MESSAGES_PER_SECOND;
        history.addLast(next.withoutPlayers());
        // The difference is absolute because the system's clock may be set back.
        history.removeIf(old -> Math.abs(status.time() - old.now().time()) > HISTORY_MILLIS);
        recent.removeIf(old -> old.time() > status.time());
        Problem failure = status.debugging().reloadProblem();
        if (failure != null && !failure.equals(status().debugging().reloadProblem())) {
            desktop.warn(status.debugging().reloadHeld() ? "The reload is held" : RELOAD_FAILED, failure.cause());
        }
        reading.set(next);
    }

    private void show(ServerEvent event) {
        if (event instanceof ServerEvent.Crashed crash) {
            desktop.warn(Format.title(crash.role()) + " process crashed", crash.description());
            unasked |= crash.role() != Role.BOTS;
        } else if (event instanceof ServerEvent.StartingAgain again) {
            desktop.done(again.why());
            unasked = true;
        } else if (event instanceof ServerEvent.ShutdownStep step) {
            steps.add(step);
        } else if (event instanceof ServerEvent.PhaseChanged change) {
            entered(change.phase());
        }
        poll();
    }

    private void entered(Phase phase) {
        if (phase == Phase.RUNNING || phase == Phase.STARTING) {
            steps.clear();
        }
        if (phase == Phase.RUNNING || phase == Phase.STOPPED || phase == Phase.FAILED) {
            if (!unasked || phase != Phase.RUNNING) {
                pendingRestart.set(Setting.Effect.AT_ONCE);
            }
            unasked = false;
        }
    }
}
