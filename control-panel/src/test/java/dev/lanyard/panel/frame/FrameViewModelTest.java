package dev.lanyard.panel.frame;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Debugging;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.LoopStatus;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.ServerEvent;
import dev.lanyard.admin.SourceNote;
import dev.lanyard.panel.model.ScriptedServer;
import java.util.List;
import org.junit.jupiter.api.Test;

class FrameViewModelTest {
    private final ScriptedServer server = new ScriptedServer();
    private final FrameViewModel model = new FrameViewModel(server.serverModel);

    @Test
    void shortcutsDoOnlyWhatThePhaseAllows() {
        for (Phase phase : List.of(Phase.STOPPED, Phase.RUNNING, Phase.STOPPING, Phase.FAILED)) {
            server.phase = phase;
            server.tick();
            model.start();
            model.restart();
            model.stop();
        }
        assertThat(server.commands)
                .containsExactly(
                        new Command.Start(), new Command.Restart(false), new Command.Stop(), new Command.Start());
    }

    @Test
    void oneButtonPausesAndResumesAndTheLightSaysWhoHoldsTheGame() {
        server.processes = List.of(ScriptedServer.process(Role.GATEWAY, 1, 0), ScriptedServer.process(Role.GAME, 2, 0));
        server.tick();
        model.pauseOrResume();
        server.debugging = new Debugging(true, false, 0, false, 0, null);
        server.tick();
        assertThat(model.state(Role.GAME).getValue()).isEqualTo("paused");
        model.pauseOrResume();

        server.debugging = new Debugging(false, true, 5005, false, 0, null);
        server.tick();
        model.step();
        assertThat(model.state(Role.GAME).getValue()).isEqualTo("paused in debugger");
        assertThat(model.state(Role.GATEWAY).getValue()).isEmpty();
        assertThat(server.commands).containsExactly(new Command.Pause(), new Command.Resume());
    }

    @Test
    void aStuckOrHeldGameIsNamedAndABugCanBeMarkedThenAndWhileItIsDown() {
        server.processes = List.of(ScriptedServer.process(Role.GAME, 2, 0));
        server.loop = new LoopStatus(0, 0, 0, 0, 0, 0, "Arena.cast", List.of());
        server.tick();
        assertThat(model.state(Role.GAME).getValue()).isEqualTo("stuck");
        assertThat(model.stuck.getValue()).contains("Arena.cast", "Save a fix");
        model.markBug();
        server.recoverable = false;
        server.tick();
        assertThat(model.stuck.getValue()).contains("from its saves").doesNotContain("Save a fix");

        server.loop = LoopStatus.NONE;
        server.debugging = new Debugging(true, false, 0, false, 0, null, false, "Arena.tick");
        server.tick();
        assertThat(model.state(Role.GAME).getValue()).isEqualTo("held");
        assertThat(model.heldBefore.getValue()).contains("just before Arena.tick");
        model.markBug();

        server.phase = Phase.FAILED;
        server.tick();
        model.markBug();
        assertThat(server.asked(Command.MarkBug.class)).hasSize(3);
    }

    @Test
    void theDebuggerButtonOpensThePortOnlyIfItIsClosed() {
        server.tick();
        model.toggleDebugger();
        model.toggleDebugger();
        server.debugging = new Debugging(false, false, 5005, false, 0, null);
        server.tick();
        model.toggleDebugger();
        assertThat(model.attachShown.get()).isTrue();
        assertThat(server.commands).containsExactly(new Command.OpenDebugPort(true));
    }

    @Test
    void aFailedReloadListsItsErrorsAndNotifiesOncePerAttempt() {
        server.tick();
        SourceNote error = new SourceNote("Arena.java", 7, "';' expected");
        server.debugging = new Debugging(
                false,
                false,
                0,
                false,
                0,
                Problem.among("It does not compile", "The old code goes on.", List.of(error)));
        server.reply = Reply.refused("It does not compile. Fix it.");
        model.reload();
        server.tick();
        server.tick();
        assertThat(model.compileErrors.getValue()).containsExactly(error);
        assertThat(model.compileProblem.getValue()).isEqualTo("It does not compile. The old code goes on.");
        assertThat(server.desktop.warnings).hasSize(1);

        model.compileAgain();
        server.tick();
        assertThat(server.desktop.warnings).hasSize(2);

        // Nobody pressed anything: a saved file set this one off.
        server.debugging = new Debugging(false, false, 0, false, 0, new Problem("Hero has lost hp.", "Restart."));
        server.tick();
        server.tick();
        assertThat(model.problem.getValue()).isEqualTo("Hero has lost hp. Restart.");
        assertThat(server.desktop.warnings).hasSize(3).endsWith("The reload failed: Hero has lost hp.");
    }

    @Test
    void aHeldReloadCanBeOverruledAndAlertsAreShown() {
        server.debugging =
                new Debugging(false, false, 0, false, 0, new Problem("It empties chests.", "Or not."), true, null);
        server.alerts = List.of("One.", "Two.");
        server.tick();
        assertThat(model.reloadHeld.getValue()).isTrue();
        assertThat(model.alerts.getValue()).containsExactly("One.", "Two.");
        model.reloadAnyway();
        assertThat(server.commands).containsExactly(new Command.Anyway(new Command.Reload()));
    }

    @Test
    void aStopThatWouldLoseSavesIsOverruledOnlyIfTheHostAgrees() {
        server.tick();
        Reply refusal = new Reply(false, "", new Detail.Obstacle(new Problem("Saving fails.", "Wait.")));
        for (boolean agrees : new boolean[] {false, true}) {
            server.desktop.agrees = agrees;
            server.reply = refusal;
            model.stop();
            server.reply = Reply.done("Stopped.");
            server.settle();
        }
        assertThat(server.desktop.questions).hasSize(2).allMatch(question -> question.contains("Saving fails."));
        assertThat(server.commands)
                .containsExactly(new Command.Stop(), new Command.Stop(), new Command.Anyway(new Command.Stop()));
    }

    @Test
    void whatDisconnectsPlayersAsksFirst() {
        server.traffic = ScriptedServer.traffic(2, 0);
        server.tick();
        server.desktop.agrees = false;
        model.stop();
        model.restartAll();
        model.restart();
        assertThat(server.desktop.questions)
                .hasSize(2)
                .allMatch(question -> question.endsWith("2 players will be disconnected."));
        assertThat(server.commands).containsExactly(new Command.Restart(false));
    }

    @Test
    void bannersComeAndGoWithTheirCauses() {
        server.problem = new Problem("Port 1 is in use.", "Choose another.");
        server.loop = new LoopStatus(0, 0, 0, 0, 0, 0, "Arena.cast", List.of());
        server.phase = Phase.STOPPING;
        server.happen(new ServerEvent.ShutdownStep("Saving players.", false));
        assertThat(model.problem.getValue()).isEqualTo("Port 1 is in use. Choose another.");
        assertThat(model.stuck.getValue()).contains("Arena.cast");
        assertThat(model.stopping.getValue()).isEqualTo("Saving players.");

        server.problem = null;
        server.loop = LoopStatus.NONE;
        server.phase = Phase.STOPPED;
        server.tick();
        assertThat(List.of(model.problem, model.stuck, model.stopping))
                .allMatch(banner -> banner.getValue().isEmpty());
    }
}
