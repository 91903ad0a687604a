package dev.lanyard.supervisor;

import static dev.lanyard.harness.ServeProcess.process;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Status;
import dev.lanyard.harness.Fixtures;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.supervisor.unruly.Unruly;
import dev.lanyard.wire.Codes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class RestartIT {
    @Test
    void aGameThatIsKilledOrExitsComesBackAndNobodyIsDisconnected() {
        try (ServeProcess server = ServeProcess.of(Unruly.class).start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            server.killAndAwaitRestart(Role.GAME);
            ann.notice(Codes.GAME_RESTARTED);
            ann.send(10, "what", "exit", "count", 42);
            ann.notice(Codes.GAME_RESTARTED);
            ann.send(10, "what", "nothing");
            ann.next(11);
            server.awaitOutput("last words");
            server.awaitOutput("The game process exited with code 42");
            Status status = server.status();
            assertThat(process(status, Role.GAME).restarts()).isEqualTo(2);
            assertThat(process(status, Role.GATEWAY).restarts()).isZero();
        }
    }

    @Test
    void aGatewayThatIsKilledBringsBothBackCleanOnTheSamePort() {
        try (ServeProcess server = ServeProcess.of(Unruly.class).start();
                WireClient unused = WireClient.loggedIn(server.port(), "ann")) {
            ProcessHandle game = server.child(Role.GAME);
            server.killAndAwaitRestart(Role.GATEWAY);
            assertThat(game.isAlive()).isFalse();
            assertThat(server.status().players()).isEmpty();
            server.awaitOutput("Saved ann");
            WireClient.loggedIn(server.port(), "ann").close();
            assertThat(server.output()).doesNotContain("The game process");
        }
    }

    @Test
    void aGameThatCrashesAtEveryStartIsGivenUpOnWithTheReason() {
        try (ServeProcess server =
                ServeProcess.of(Unruly.class).childOption("-Dunruly.crash=true").spawn()) {
            assertThat(server.awaitExit()).isOne();
            assertThat(server.output())
                    .containsSubsequence("in 250 ms", "in 500 ms", "in 1000 ms", "crashed 5 times in a row", "code 7")
                    .doesNotContain("is running at");
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "There is no SIGTERM")
    void aStopWhileAFailedStartIsBeingClearedUpStillGivesTheCause(@TempDir Path empty) {
        try (ServeProcess server = ServeProcess.of(empty.toString()).spawn()) {
            server.awaitOutput("Stopped accepting connections");
            server.process().destroy();
            server.awaitExit();
            assertThat(server.output()).containsOnlyOnce("ERROR The game has no handlers");
        }
    }

    @Test
    void playersWaitThroughAGameThatCannotLoadUntilItIsMended(@TempDir Path folder) throws IOException {
        Path game = Fixtures.game(Unruly.class, folder.resolve("game"));
        try (ServeProcess server = ServeProcess.of(game.toString()).start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            Files.move(game, folder.resolve("elsewhere"));
            assertThat(server.execute(new Command.Anyway(new Command.Restart(false)))
                            .ok())
                    .isFalse();
            assertThat(server.status().phase()).isEqualTo(Phase.FAILED);
            server.awaitOutput("Players stay connected");
            Fixtures.game(Unruly.class, game);
            assertThat(server.execute(new Command.Restart(false)).ok()).isTrue();
            ann.send(10, "what", "nothing");
            ann.next(11);
        }
    }

    @Test
    void aTypoRefusesARestartUnlessTheGameIsStuckAndSavingTheFixEndsAFailedStart(@TempDir Path game)
            throws IOException {
        String source = """
                import dev.lanyard.api.*;
                public final class Mine implements Controller {
                    @Message(2) record Ping(boolean spin) {}
                    @Handle void ping(Player player, Ping ping) {
                        while (ping.spin()) { Thread.yield(); }
                        player.send(ping);
                    }
                }
                """;
        Path file = Files.createDirectories(game.resolve("src/main/java")).resolve("Mine.java");
        Files.writeString(file, source);
        try (ServeProcess server = ServeProcess.of(game.toString())
                        .set("shutdown.gameSeconds", 3)
                        .start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            ProcessHandle first = server.child(Role.GAME);
            Files.writeString(file, source + "typo");
            for (boolean all : new boolean[] {false, true}) {
                assertThat(server.execute(new Command.Restart(all)).text())
                        .contains("Mine.java:9", "has not been stopped");
            }
            ann.call(2, "spin", false);
            assertThat(server.child(Role.GAME)).isEqualTo(first);

            ann.send(2, "spin", true);
            server.awaitStatus(status -> status.loop().stuckIn() != null);
            assertThat(server.execute(new Command.Restart(false)).text()).contains("Mine.java:9", "could not save");
            assertThat(server.status().phase()).isEqualTo(Phase.FAILED);

            Files.writeString(file, source);
            ann.notice(Codes.GAME_RESTARTED);
            assertThat(ann.call(2, "spin", false).has("spin")).isTrue();
        }
    }

    @Test
    void aRestartKeepsThePlayersUnlessAGatewaySettingHasChanged() throws IOException {
        try (ServeProcess server = ServeProcess.of(Unruly.class).start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            Path file = server.data().resolve("lanyard.toml");
            ProcessHandle game = server.child(Role.GAME);
            Files.writeString(file, "limits.players = none");
            assertThat(server.execute(new Command.Restart(false)).text()).contains("line 1");
            assertThat(server.child(Role.GAME)).isEqualTo(game);

            Files.writeString(file, "limits.players = 1");
            assertThat(server.execute(new Command.Restart(false)).ok()).isTrue();
            ann.notice(Codes.GAME_RESTARTED);
            try (WireClient bob = new WireClient(server.port())) {
                assertThat(bob.login("bob").path("retCode").asInt()).isEqualTo(Codes.LOGIN_REFUSED);
            }

            Files.writeString(file, "limits.idleSeconds = 99");
            assertThat(server.execute(new Command.Restart(false)).ok()).isTrue();
            ann.notice(Codes.SHUTTING_DOWN);
            WireClient.loggedIn(server.port(), "ann").close();
            assertThat(server.output()).doesNotContain("ERROR");
        }
    }
}
