package dev.lanyard.panel.frame;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProcessStatus;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.ServerEvent;
import dev.lanyard.admin.SourceNote;
import dev.lanyard.admin.Status;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.Reading;
import dev.lanyard.panel.model.ServerModel;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.value.ObservableValue;

/** What is always in view: the server's state, its controls and its headline figures. */
public final class FrameViewModel {
    final ObservableValue<Status> status;
    final ObservableValue<Boolean> cannotStart;
    final ObservableValue<Boolean> cannotStop;
    final ObservableValue<Boolean> cannotRestart;
    final ObservableValue<Boolean> cannotReload;
    final ObservableValue<Boolean> cannotPause;
    final ObservableValue<Boolean> notRunning;
    final ObservableValue<Boolean> paused;

    /** How the game is being held, such as "paused in debugger"; empty while it is not. */
    final ObservableValue<String> held;

    final ObservableValue<Integer> debugPort;
    final BooleanProperty attachShown = new SimpleBooleanProperty();
    final ObservableValue<String> problem;
    final ObservableValue<List<SourceNote>> compileErrors;
    final ObservableValue<String> compileProblem;
    final ObservableValue<Boolean> reloadHeld;
    final ObservableValue<List<String>> alerts;
    final ObservableValue<String> stuck;
    final ObservableValue<String> heldBefore;
    final ObservableValue<Boolean> cannotMark;
    final ObservableValue<String> stopping;
    final ObservableValue<String> players;
    final ObservableValue<String> messages;
    final ObservableValue<String> tickLoad;
    final ObservableValue<Long> errors;

    private final ServerModel serverModel;

    FrameViewModel(ServerModel serverModel) {
        this.serverModel = serverModel;
        status = serverModel.reading().map(Reading::now);
        ObservableValue<Phase> phase = status.map(Status::phase);
        cannotStart = phase.map(now -> now != Phase.STOPPED && now != Phase.FAILED);
        cannotStop = status.map(now -> now.phase() == Phase.STOPPED
                || now.phase() == Phase.STOPPING
                || (now.phase() == Phase.FAILED && now.addresses().isEmpty()));
        cannotRestart = phase.map(now -> now != Phase.RUNNING && now != Phase.RESTARTING);
        notRunning = phase.map(now -> now != Phase.RUNNING);
        cannotPause = serverModel.reading().map(now -> !now.whyGameIsSilent().isEmpty());
        cannotReload = status.map(
                now -> now.phase() != Phase.RUNNING || now.debugging().reloading());
        paused = status.map(now -> now.debugging().paused());
        held = status.map(now -> now.phase() == Phase.RUNNING ? now.standstill() : "");
        debugPort = status.map(now -> now.debugging().debugPort());
        ObservableValue<Problem> worst = status.map(
                now -> now.problem() != null ? now.problem() : now.debugging().reloadProblem());
        problem = worst.map(now -> now.errors().isEmpty() ? now.cause() + " " + now.remedy() : "")
                .orElse("");
        compileErrors = worst.map(Problem::errors).orElse(List.of());
        compileProblem = status.map(FrameViewModel::heading);
        reloadHeld = status.map(now -> now.problem() == null && now.debugging().reloadHeld());
        alerts = status.map(Status::alerts);
        stuck = status.map(now -> now.stuckIn()
                .map(method -> "The game is stuck in " + method
                        + (now.recoverable()
                                ? ". Save a fix, and it goes on from just before that call. Abort gives the call up."
                                : ". It cannot be recovered, so Abort starts it again from its saves."))
                .orElse(""));
        heldBefore = status.map(now -> now.debugging().heldBefore())
                .map(method -> "The game is held just before " + method
                        + ", which did not finish. Save a fix, and the match goes on from here.")
                .orElse("");
        cannotMark = serverModel.reading().map(now -> !now.canMarkBug());
        List<ServerEvent.ShutdownStep> steps = serverModel.shutdownSteps();
        stopping = Bindings.createStringBinding(
                () -> phase.getValue() == Phase.STOPPING && !steps.isEmpty()
                        ? steps.get(steps.size() - 1).description()
                        : "",
                phase,
                serverModel.shutdownSteps());
        players = status.map(now -> Format.count(now.traffic().players(), "player"));
        messages = serverModel
                .reading()
                .map(now -> Format.compact(now.rate(all -> all.traffic().messagesIn())) + " in, "
                        + Format.compact(now.rate(all -> all.traffic().messagesOut())) + " out msg/s");
        tickLoad = serverModel.reading().map(now -> "Tick load " + Format.percent(now.tickLoad()));
        errors = serverModel.log().errors().map(Number::longValue);
    }

    ObservableValue<Phase> phase(Role role) {
        return serverModel
                .reading()
                .map(now -> now.process(role).map(ProcessStatus::state).orElse(Phase.STOPPED));
    }

    /** What a process's light says after its name; empty while it simply runs. */
    ObservableValue<String> state(Role role) {
        ObservableValue<Phase> phase = phase(role);
        return Bindings.createStringBinding(
                () -> phase.getValue() != Phase.RUNNING
                        ? Format.word(phase.getValue())
                        : role == Role.GAME ? held.getValue() : "",
                phase,
                held);
    }

    void start() {
        if (!cannotStart.getValue()) {
            serverModel.run(new Command.Start());
        }
    }

    void compileAgain() {
        if (notRunning.getValue()) {
            start();
        } else {
            reload();
        }
    }

    void reload() {
        if (!cannotReload.getValue()) {
            serverModel.reload();
        }
    }

    void reloadAnyway() {
        if (!cannotReload.getValue()) {
            serverModel.reloadAnyway();
        }
    }

    void pauseOrResume() {
        if (!cannotPause.getValue()) {
            serverModel.run(paused.getValue() ? new Command.Resume() : new Command.Pause());
        }
    }

    void abort() {
        serverModel.run(new Command.Abort());
    }

    void tryAgain() {
        serverModel.run(new Command.Resume());
    }

    /** Shows or hides how to attach a debugger. Showing it opens the port if need be. */
    void toggleDebugger() {
        attachShown.set(!attachShown.get());
        if (attachShown.get()) {
            openDebugPort();
        }
    }

    void openDebugPort() {
        if (debugPort.getValue() == 0 && !notRunning.getValue()) {
            serverModel.openDebugPort();
        }
    }

    void step() {
        if (!cannotPause.getValue()) {
            serverModel.run(new Command.Step());
        }
    }

    /** Asks for no note: while one was typed, the moment would slide out of the recording's timeline. */
    void markBug() {
        if (!cannotMark.getValue()) {
            serverModel.run(new Command.MarkBug("Marked at the panel.", null));
        }
    }

    void stop() {
        if (!cannotStop.getValue()) {
            serverModel.confirmDisconnect("Stop the server?", "Stop", () -> serverModel.run(new Command.Stop()));
        }
    }

    void restart() {
        if (!cannotRestart.getValue()) {
            serverModel.restart(false);
        }
    }

    void restartKeeping() {
        if (!cannotRestart.getValue()) {
            serverModel.restartKeeping();
        }
    }

    void restartAll() {
        if (!cannotRestart.getValue()) {
            serverModel.restart(true);
        }
    }

    private static String heading(Status status) {
        if (status.problem() != null) {
            return status.problem().heading()
                    + (status.traffic().players() > 0 ? " Players stay connected while you fix it." : "");
        }
        Problem reload = status.debugging().reloadProblem();
        return reload == null ? "" : reload.heading() + " " + reload.remedy();
    }
}
