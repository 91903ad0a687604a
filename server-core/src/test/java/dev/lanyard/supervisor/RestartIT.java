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
import org.junit.jupiter.api.io.TempDir;

/** Restarts with real processes. The decisions and their timing are in {@code LifecycleTest}. */
class RestartIT {
    @Test
    void playersOutliveAGameThatExitsOrIsMissing(@TempDir Path folder) throws IOException {
        Path game = Fixtures.game(Unruly.class, folder.resolve("game"));
        try (ServeProcess server = ServeProcess.of(game.toString()).start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            ann.send(10, "what", "exit", "count", 42);
            ann.notice(Codes.GAME_RESTARTED);
            server.awaitOutput("last words");
            server.awaitOutput("The game process exited with code 42");
            Status status = server.awaitStatus(now -> now.phase() == Phase.RUNNING);
            assertThat(process(status, Role.GAME).restarts()).isOne();
            assertThat(process(status, Role.GATEWAY).restarts()).isZero();

            Files.move(game, folder.resolve("elsewhere"));
            assertThat(server.execute(new Command.Anyway(new Command.Restart(false)))
                            .ok())
                    .isFalse();
            assertThat(server.status().phase()).isEqualTo(Phase.FAILED);
            server.awaitOutput("Players stay connected");

            Fixtures.game(Unruly.class, game);
            Files.writeString(server.data().resolve("lanyard.toml"), "limits.players = 1");
            assertThat(server.execute(new Command.Restart(false)).ok()).isTrue();
            ann.notice(Codes.GAME_RESTARTED);
            ann.send(10, "what", "nothing");
            ann.next(11);
            try (WireClient bob = new WireClient(server.port())) {
                assertThat(bob.login("bob").path("retCode").asInt()).isEqualTo(Codes.LOGIN_REFUSED);
            }

            ProcessHandle survivor = server.child(Role.GAME);
            server.killAndAwaitRestart(Role.GATEWAY);
            assertThat(server.child(Role.GAME)).isEqualTo(survivor);
            assertThat(server.status().players()).isEmpty();
            ServeProcess.patiently()
                    .untilAsserted(() -> assertThat(server.output())
                            .containsSubsequence("Players stay connected", "Saved ann")
                            .containsOnlyOnce("The game process"));
            try (WireClient back = WireClient.loggedIn(server.port(), "ann")) {
                assertThat(server.execute(new Command.Restart(true)).ok()).isTrue();
                back.notice(Codes.SHUTTING_DOWN);
            }
            WireClient.loggedIn(server.port(), "ann").close();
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
            assertThat(server.execute(new Command.Restart(false)).text())
                    .contains("Mine.java:9")
                    .doesNotContain("has not been stopped", "could not save");
            server.awaitOutput("No progress is lost");
            assertThat(server.status().phase()).isEqualTo(Phase.FAILED);

            Files.writeString(file, source);
            ann.notice(Codes.GAME_RESTARTED);
            assertThat(ann.call(2, "spin", false).has("spin")).isTrue();
        }
    }
}
