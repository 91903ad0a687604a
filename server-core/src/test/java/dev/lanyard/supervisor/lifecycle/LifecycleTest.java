package dev.lanyard.supervisor.lifecycle;

import static dev.lanyard.admin.Phase.FAILED;
import static dev.lanyard.admin.Phase.RESTARTING;
import static dev.lanyard.admin.Phase.RUNNING;
import static dev.lanyard.admin.Phase.STARTING;
import static dev.lanyard.admin.Phase.STOPPED;
import static dev.lanyard.admin.Phase.STOPPING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Level;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Server;
import dev.lanyard.admin.ServerEvent;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.supervisor.logs.EventPublisher;
import dev.lanyard.supervisor.logs.MergedLog;
import dev.lanyard.supervisor.process.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The lifecycle and its children, with stand-in processes and a clock that the test moves. */
class LifecycleTest implements Server.Listener {
    private static final int PORT = 4321;
    private static final long HOUR = 3_600_000;
    private static final Problem TYPO = new Problem("A typo.", "Mend it.");

    private final ManualSupervisorLoop loop = new ManualSupervisorLoop();
    private final MergedLog log = new MergedLog();
    private final List<StandInChild> children = new ArrayList<>();
    private final List<Phase> phases = new ArrayList<>();
    private final List<String> events = new ArrayList<>();
    private boolean recoverable;
    private Launch launch;
    private Lifecycle lifecycle;

    @BeforeEach
    void prepare(@TempDir Path data) {
        Settings overrides = Settings.DEFAULTS
                .with(Keys.PORT, 0)
                .with(Keys.BIND, "127.0.0.1")
                .with(Keys.WATCH, false);
        launch =
                new Launch("quest", data.resolve("quest.jar"), data, overrides, Set.of(Role.GATEWAY, Role.GAME), false);
        EventPublisher publisher = new EventPublisher(log);
        publisher.subscribe(this);
        Child.Starter starter = (role, settings, heard) -> {
            children.add(new StandInChild(role, settings, loop, heard));
            latest(role).recoverable = recoverable && role == Role.GAME;
            return latest(role);
        };
        lifecycle = new Lifecycle(launch, starter, loop, log, publisher, settings -> {}, () -> {});
    }

    @AfterEach
    void closeLog() {
        log.close();
    }

    @Override
    public void happened(ServerEvent event) {
        if (event instanceof ServerEvent.PhaseChanged change) {
            phases.add(change.phase());
        } else if (event instanceof ServerEvent.Crashed crash) {
            events.add(crash.description());
        } else if (event instanceof ServerEvent.ShutdownStep step) {
            events.add(step.description());
        }
    }

    @Test
    void aServerRunsOnceBothProcessesAreReadyAndLinked() {
        var started = lifecycle.start();
        gateway().say(new FromChild.Listening(PORT, 77, 1));
        assertThat(game().received).contains(new ToChild.Connect(77, 1));
        assertThat(started).isNotDone();
        game().say(new FromChild.Ready());
        assertThat(reply(started)).isEqualTo(Reply.done("quest is running at 127.0.0.1:" + PORT));
        assertThat(reply(lifecycle.start()).text()).isEqualTo("The server is already running.");
        assertThat(phases).containsExactly(STARTING, RUNNING);
        assertThat(children).hasSize(2);
    }

    @Test
    void aWrongSettingFailsTheStartWithItsLine() throws IOException {
        Files.writeString(launch.settingsFile(), "\n[limits]\nplayer = 3\n");
        assertThat(reply(lifecycle.start()).text()).contains("line 3", "Did you mean limits.players?");
        assertThat(phases).containsExactly(FAILED);
        assertThat(children).isEmpty();
    }

    @Test
    void aProcessThatCannotWorkFailsTheStartForGoodAndTheNextStartIsFresh() {
        var started = lifecycle.start();
        gateway().say(new FromChild.Failed(TYPO));
        loop.pass(HOUR);
        assertThat(reply(started)).isEqualTo(Reply.refused("A typo. Mend it."));
        assertThat(phases).containsExactly(STARTING, FAILED);
        assertThat(children).hasSize(2).noneMatch(StandInChild::isAlive);
        run();
        assertThat(lifecycle.problem()).isNull();
        assertThat(lifecycle.children().game.restarts()).isZero();
    }

    @Test
    void aStartHasAMinute() {
        var started = lifecycle.start();
        gateway().say(new FromChild.Listening(PORT, 77, 1));
        loop.pass(59_999);
        assertThat(started).isNotDone();
        loop.pass(1);
        assertThat(reply(started).text()).startsWith("The game was not ready after 60 s.");
        assertThat(children).noneMatch(StandInChild::isAlive);
    }

    @Test
    void aStartWaitsForRedisWithoutALimit() {
        var started = lifecycle.start();
        children.forEach(child -> child.say(new FromChild.AwaitingRedis()));
        loop.pass(HOUR);
        becomeReady();
        assertThat(reply(started).ok()).isTrue();
    }

    @Test
    void aServerStoppedOnPurposeStaysStoppedEvenIfItWasStillStarting() {
        var interrupted = lifecycle.start();
        assertThat(reply(lifecycle.stop()).ok()).isTrue();
        assertThat(reply(interrupted).ok()).isFalse();
        run();
        assertThat(reply(lifecycle.stop()).ok()).isTrue();
        loop.pass(HOUR);
        assertThat(phases).containsExactly(STARTING, STOPPING, STOPPED, STARTING, RUNNING, STOPPING, STOPPED);
        assertThat(children).hasSize(4).noneMatch(StandInChild::isAlive);
        assertThat(events).isEmpty();
    }

    @Test
    void aStopWhileAFailedStartIsBeingClearedUpStillGivesTheCauseOnce() {
        var unused = lifecycle.start();
        gateway().frozen = true;
        game().say(new FromChild.Failed(TYPO));
        var stopped = lifecycle.stop();
        gateway().exit(0);
        assertThat(reply(stopped).ok()).isTrue();
        assertThat(phases).containsExactly(STARTING, STOPPING, STOPPED);
        ServeProcess.patiently()
                .until(() -> log.recent().stream().anyMatch(line -> line.text().equals("Stopped.")));
        assertThat(log.recent())
                .filteredOn(line -> line.level() == Level.ERROR && line.text().startsWith("A typo."))
                .hasSize(1);
    }

    @Test
    void aGameThatExitsComesBackAtOnceBehindTheSameGateway() {
        run();
        game().exit(42);
        becomeReady();
        assertThat(events).containsExactly("The game process exited with code 42. Restarting it.");
        assertThat(phases).containsExactly(STARTING, RUNNING, RESTARTING, RUNNING);
        assertThat(lifecycle.children().game.restarts()).isOne();
        assertThat(lifecycle.children().gateway.restarts()).isZero();
    }

    @Test
    void aGatewayThatEndsComesBackOnTheSamePortAndTheSameGameIsToldOfIt() {
        run();
        StandInChild first = game();
        gateway().kill();
        loop.pass(0);
        gateway().say(new FromChild.Listening(PORT, 5, 6));
        assertThat(first.received).endsWith(new ToChild.Connect(5, 6));
        assertThat(phases).containsExactly(STARTING, RUNNING, RESTARTING, RUNNING);
        assertThat(events).singleElement().asString().startsWith("The gateway process");
        assertThat(children).hasSize(3);
        assertThat(gateway().settings().get(Keys.PORT)).isEqualTo(PORT);
    }

    @Test
    void aGameThatCrashesAtEveryStartIsRetriedEverLaterAndThenGivenUpOn() {
        var started = lifecycle.start();
        game().exit(7);
        for (int pause : new int[] {250, 500, 1000}) {
            game().exit(7);
            assertThat(events).last().asString().endsWith("Restarting it in " + pause + " ms.");
            loop.pass(pause - 1);
            assertThat(game().isAlive()).isFalse();
            loop.pass(1);
            assertThat(game().isAlive()).isTrue();
        }
        game().exit(7);
        loop.pass(HOUR);
        assertThat(reply(started).text()).contains("crashed 5 times in a row", "code 7");
        assertThat(phases).endsWith(FAILED).doesNotContain(RUNNING);
        assertThat(children).hasSize(6).noneMatch(StandInChild::isAlive);
    }

    @Test
    void neitherKillsNorCrashesAfterTenSecondsCountTowardsGivingUp() {
        run();
        for (int i = 0; i < 50; i++) {
            game().exit(StandInChild.KILLED);
            becomeReady();
        }
        for (int i = 0; i < 50; i++) {
            loop.pass(10_000);
            game().exit(7);
            becomeReady();
        }
        assertThat(lifecycle.phase()).isEqualTo(RUNNING);
        assertThat(lifecycle.children().game.restarts()).isEqualTo(100);
    }

    @Test
    void aStopDuringThePauseCancelsTheRestart() {
        run();
        game().exit(7);
        game().exit(7);
        assertThat(reply(lifecycle.stop()).ok()).isTrue();
        loop.pass(HOUR);
        assertThat(lifecycle.phase()).isEqualTo(STOPPED);
        assertThat(children).hasSize(3);
    }

    @Test
    void theGatewayOutlivesAGameThatCannotLoadUntilItIsMended() {
        run();
        var broken = restart(false);
        game().say(new FromChild.Failed(TYPO));
        assertThat(reply(broken).ok()).isFalse();
        assertThat(lifecycle.problem()).isEqualTo(TYPO);
        var mended = restart(false);
        becomeReady();
        assertThat(reply(mended).ok()).isTrue();
        assertThat(lifecycle.children().gateway.restarts()).isZero();
    }

    @Test
    void aRestartKeepsTheGatewayUnlessItsSettingsHaveChangedOrAllIsAsked() throws IOException {
        run();
        StandInChild first = gateway();
        Files.writeString(launch.settingsFile(), "limits.players = none");
        assertThat(reply(restart(false)).text()).contains("line 1");
        assertThat(children).hasSize(2).allMatch(StandInChild::isAlive);

        Files.writeString(launch.settingsFile(), "limits.players = 1");
        var unused = restart(false);
        becomeReady();
        assertThat(game().settings().get(Keys.MAX_PLAYERS)).isOne();
        assertThat(first.received).contains(new ToChild.ReleaseGame()).doesNotContain(new ToChild.Stop());

        Files.writeString(launch.settingsFile(), "limits.idleSeconds = 99");
        unused = restart(false);
        becomeReady();
        assertThat(lifecycle.children().gateway.restarts()).isOne();

        unused = restart(true);
        assertThat(lifecycle.children().gateway.restarts()).isEqualTo(2);
        assertThat(events).isEmpty();
    }

    @Test
    void frozenProcessesAreKilledAtTheirDeadlinesTheGameFirst() throws IOException {
        Files.writeString(launch.settingsFile(), "[shutdown]\ngameSeconds = 7\nclientSeconds = 3");
        run();
        children.forEach(child -> child.frozen = true);
        var stopped = lifecycle.stop();
        assertThat(reply(lifecycle.restart(false)).text()).startsWith("The server is stopping");
        loop.pass(8_999);
        assertThat(game().isAlive()).isTrue();
        loop.pass(1);
        assertThat(game().isAlive()).isFalse();
        loop.pass(6_999);
        assertThat(gateway().isAlive()).isTrue();
        loop.pass(1);
        assertThat(reply(stopped).ok()).isFalse();
        assertThat(reply(stopped).text()).contains("The server has stopped", "Progress was lost", "could not save");
        assertThat(lifecycle.problem()).isNotNull();
        assertThat(events)
                .satisfiesExactly(
                        first -> assertThat(first).contains("shutdown.gameSeconds", "could not save"),
                        second -> assertThat(second).startsWith("The gateway did not stop within 3 s"));
    }

    @Test
    void aRestartThatLosesProgressSaysSoOnce() {
        run();
        game().frozen = true;
        var lossy = restart(false);
        game().say(new FromChild.Step("The game could not save", true));
        game().exit(1);
        becomeReady();
        assertThat(reply(lossy).ok()).isFalse();
        assertThat(reply(lossy).text()).contains("is running", "Progress was lost. The game could not save.");
        assertThat(reply(lifecycle.stop()).ok()).isTrue();
    }

    @Test
    void aRestoreRunsBetweenTwoGameProcesses() {
        run();
        StandInChild first = game();
        first.frozen = true;
        var restored = lifecycle.restore(() -> Reply.done("Restored."));
        assertThat(reply(lifecycle.restore(() -> Reply.done(""))).ok()).isFalse();
        assertThat(loop.background).isEmpty();
        first.say(new FromChild.Saved());
        first.exit(0);
        assertThat(game()).isSameAs(first);
        loop.background.remove().run();
        becomeReady();
        assertThat(reply(restored).text()).startsWith("Restored. quest is running");
    }

    @Test
    void aRestoreLeavesAStoppedServerStopped() {
        var restored = lifecycle.restore(() -> Reply.done("Restored."));
        loop.pass(0);
        loop.background.remove().run();
        assertThat(reply(restored).text()).isEqualTo("Restored. The server is still stopped.");
        assertThat(children).isEmpty();
    }

    @Test
    void failingSavesRefuseAStopAndARestartButATypoOnlyARestart() {
        run();
        StopGuard guard = new StopGuard(lifecycle.children().game, loop);
        Reply obstacle = new Reply(false, "No.", new Detail.Obstacle(TYPO));
        game().answers = command -> command instanceof Command.SaveAll ? obstacle : Reply.done("");
        assertThat(reply(guard.beforeStop(lifecycle::stop))).isEqualTo(obstacle);
        assertThat(reply(guard.beforeRestart(() -> lifecycle.restart(false)))).isEqualTo(obstacle);
        game().answers = command -> command instanceof Command.CheckStart ? obstacle : Reply.done("");
        assertThat(reply(guard.beforeRestart(() -> lifecycle.restart(false)))).isEqualTo(obstacle);
        assertThat(phases).containsExactly(STARTING, RUNNING);
        assertThat(reply(guard.beforeStop(lifecycle::stop)).ok()).isTrue();
    }

    @Test
    void aGameThatDoesNotAnswerCanAlwaysBeRestarted() {
        run();
        StandInChild stuck = game();
        stuck.frozen = true;
        var unused = new StopGuard(lifecycle.children().game, loop).beforeRestart(() -> lifecycle.restart(false));
        loop.pass(1000L * lifecycle.settings().get(Keys.GAME_STOP_SECONDS));
        assertThat(stuck.received).contains(new ToChild.Stop());
    }

    @Test
    void aQuestionEndsWithItsPatienceOrItsProcess() {
        run();
        game().frozen = true;
        var first = game().ask(new Command.State(), Duration.ofSeconds(10));
        var second = game().ask(new Command.State(), Duration.ofSeconds(60));
        loop.pass(10_000);
        assertThat(reply(first).text()).isEqualTo("The game did not answer within 10 s.");
        game().exit(7);
        assertThat(reply(second).text()).isEqualTo("The game process ended before it answered.");
    }

    @Test
    void aFrozenProcessHoldsUpOnlyOnePollUntilItAnswersAgain() {
        run();
        game().frozen = true;
        var first = game().poll();
        loop.pass(999);
        assertThat(first).isNotDone();
        loop.pass(1);
        assertThat(first).isCompleted();
        game().frozen = false;
        assertThat(game().poll()).isCompleted();
        loop.pass(0);
        assertThat(game().poll()).isNotDone();
    }

    @Test
    void onlyAPlainRestartOrARestoreGivesUpTheWorldAndUntilAGameHasStartedWithoutIt() {
        run();
        assertThat(game().start().keepWorld()).isTrue();
        var unused = restart(false);
        assertThat(game().start().keepWorld()).isFalse();
        game().say(new FromChild.Failed(TYPO));
        run();
        assertThat(game().start().keepWorld()).isFalse();

        game().exit(3);
        assertThat(game().start()).matches(start -> start.keepWorld() && start.last() == ToChild.Ending.OUT_OF_MEMORY);
        game().say(new FromChild.Failed(TYPO));
        run();
        assertThat(game().start()).matches(start -> start.keepWorld() && start.last() == ToChild.Ending.IMPOSED);

        unused = lifecycle.restore(() -> Reply.done("Restored."));
        loop.pass(0);
        loop.background.remove().run();
        loop.pass(0);
        assertThat(game().start().keepWorld()).isFalse();
    }

    @Test
    void aRestartThatKeepsTheWorldSaysNoGoodbyesAndKillsAGameThatDoesNotExit() {
        recoverable = true;
        run();
        StandInChild first = gateway();
        var kept = lifecycle.restart(false, true);
        becomeReady();
        assertThat(reply(kept).ok()).isTrue();
        assertThat(gateway()).isSameAs(first);

        game().frozen = true;
        kept = lifecycle.restart(true, true);
        loop.pass(2_999);
        assertThat(first.isAlive()).isTrue();
        loop.pass(1);
        becomeReady();
        assertThat(reply(kept).ok()).isTrue();
        assertThat(gateway()).isNotSameAs(first);
        assertThat(children).allMatch(child -> child.start().keepWorld());
        assertThat(children)
                .flatMap(child -> child.received)
                .doesNotContain(new ToChild.Stop(), new ToChild.ReleaseGame());
        assertThat(events).isEmpty();
    }

    @Test
    void theWorldIsNotKeptIfTheGameOrAChangedSettingRulesThatOut() throws IOException {
        run();
        StopGuard guard = new StopGuard(lifecycle.children().game, loop);
        Supplier<Reply> keep = () -> reply(guard.beforeKeeping(
                lifecycle.settingThatEndsTheWorld(), () -> CompletableFuture.completedFuture(Reply.done(""))));
        assertThat(keep.get().obstacle().orElseThrow().cause()).contains("cannot be recovered");
        game().recoverable = true;
        assertThat(keep.get().ok()).isTrue();
        Files.writeString(launch.settingsFile(), "game.command = 'node game.js'");
        assertThat(keep.get().obstacle().orElseThrow().cause()).contains("game.command");
    }

    @Test
    void aPortThatIsOpenedForADebuggerLastsUntilTheServerStops() {
        run();
        var unused = lifecycle.restartForDebugger(5005, true);
        becomeReady();
        unused = restart(false);
        becomeReady();
        assertThat(game().settings().get(Keys.DEBUG_PORT)).isEqualTo(5005);
        reply(lifecycle.stop());
        run();
        assertThat(game().settings().get(Keys.DEBUG_PORT)).isZero();
    }

    @Test
    void aGameThatAsksForANewProcessGetsOneAtOnceAndHasNotCrashed() {
        run();
        for (int i = 0; i < 2 * Backoff.ATTEMPTS; i++) {
            game().say(new FromChild.Again("Aborted."));
            game().exit(1);
            assertThat(game().start().keepWorld()).isTrue();
            becomeReady();
        }
        assertThat(events).isEmpty();
        assertThat(gateway().received).doesNotContain(new ToChild.ReleaseGame());
        assertThat(reply(lifecycle.stop()).ok()).isTrue();
    }

    @Test
    void crashesThatAreEachRecoveredAreNeverWaitedOutOrGivenUpOn() {
        recoverable = true;
        run();
        for (int i = 0; i < 20; i++) {
            game().exit(7);
            // The next one ends too, before it has answered anything.
            game().frozen = true;
            becomeReady();
            game().exit(7);
            becomeReady();
        }
        assertThat(events)
                .hasSize(40)
                .containsOnly("The game process exited with code 7. Restarting it; the match goes on.");
        assertThat(lifecycle.phase()).isEqualTo(RUNNING);
    }

    @Test
    void aRecoverableGameThatMissesTheStopsDeadlineHasLostNothing() {
        recoverable = true;
        run();
        game().stuckIn = "Mine.dig";
        var stopped = lifecycle.stop();
        loop.pass(9_999);
        assertThat(game().isAlive()).isTrue();
        game().say(new FromChild.Overdue("The game did not stop"));
        game().exit(1);
        assertThat(reply(stopped).ok()).isTrue();
        assertThat(events)
                .containsExactly(
                        "The game did not stop.", "No progress is lost: the journal keeps it for the next start.");

        run();
        assertThat(game().start().keepWorld()).isTrue();
        game().frozen = true;
        stopped = lifecycle.stop();
        loop.pass(HOUR);
        assertThat(reply(stopped).ok()).isTrue();
        assertThat(lifecycle.problem()).isNull();
    }

    @Test
    void aRestartWaitsForAStuckGameOnlyIfItsJournalWouldNotKeepItsSaves() {
        run();
        StandInChild stuck = game();
        stuck.stuckIn = "Mine.dig";
        var restarted = restart(false);
        loop.pass(5_000);
        assertThat(stuck.isAlive()).isTrue();
        stuck.recoverable = true;
        loop.pass(500);
        assertThat(stuck.isAlive()).isFalse();
        becomeReady();
        assertThat(reply(restarted).ok()).isTrue();
    }

    private void run() {
        var started = lifecycle.start();
        becomeReady();
        assertThat(reply(started).ok()).isTrue();
    }

    private CompletableFuture<Reply> restart(boolean all) {
        var outcome = lifecycle.restart(all);
        loop.pass(0);
        return outcome;
    }

    private void becomeReady() {
        loop.pass(0);
        if (lifecycle.children().gateway.running().isEmpty()) {
            gateway().say(new FromChild.Listening(PORT, 77, 1));
        }
        game().say(new FromChild.Ready());
    }

    /** The reply, which must come without the clock moving. */
    private Reply reply(CompletableFuture<Reply> outcome) {
        loop.pass(0);
        assertThat(outcome).isCompleted();
        return outcome.join();
    }

    private StandInChild game() {
        return latest(Role.GAME);
    }

    private StandInChild gateway() {
        return latest(Role.GATEWAY);
    }

    private StandInChild latest(Role role) {
        return children.stream()
                .filter(child -> child.role() == role)
                .reduce((older, newer) -> newer)
                .orElseThrow();
    }
}
