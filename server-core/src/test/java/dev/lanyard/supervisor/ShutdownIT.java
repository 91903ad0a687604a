package dev.lanyard.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.fixtures.playground.Playground;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.supervisor.unruly.Unruly;
import dev.lanyard.wire.Codes;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShutdownIT {
    @ParameterizedTest
    @ValueSource(strings = {"INT", "TERM", "HUP"})
    @EnabledOnOs(OS.LINUX)
    void aSignalToEveryProcessStopsThemInOrder(String signal) throws Exception {
        // A build that runs in the background inherits ignored signals, which a terminal's job does not.
        try (ServeProcess server = ServeProcess.of(Playground.class)
                        .adjust(builder -> builder.command().addAll(0, List.of("env", "--default-signal")))
                        .start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            ProcessHandle gateway = server.child(Role.GATEWAY);
            ProcessHandle game = server.child(Role.GAME);
            Processes.signal(signal, gateway, game, server.process().toHandle());
            ann.notice(Codes.SHUTTING_DOWN);
            assertThat(server.awaitExit()).isZero();
            assertThat(List.of(gateway, game)).noneMatch(ProcessHandle::isAlive);
            assertThat(server.output())
                    .containsSubsequence("Stopping.", "farewell ann", "Stopped.")
                    .doesNotContain("ERROR", "Restarting");
            Processes.listen(server.port()).close();
        }
    }

    @Test
    void whenServeIsKilledAGameThatCannotBeRecoveredSavesEveryoneAndItsLeftoversDoNoHarm() throws IOException {
        try (ServeProcess server = ServeProcess.of(Unruly.class).start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            ProcessHandle gateway = server.child(Role.GATEWAY);
            ProcessHandle game = server.child(Role.GAME);
            server.process().destroyForcibly();

            assertThat(ann.nextText()).isNull();
            Processes.awaitEnd(gateway, game);
            assertThat(server.data().resolve("logs/game-unsupervised.log"))
                    .content()
                    .contains("Saved ann");
            assertThat(server.lanyard("status").err()).startsWith("No server is running.");
            try (ServeProcess next = ServeProcess.of(Unruly.class)
                    .data(server.data())
                    .set("network.port", server.port())
                    .start()) {
                WireClient.loggedIn(next.port(), "ann").close();
            }
        }
    }

    @Test
    void aHandlerThatLoopsForEverIsNamedAndDoesNotPreventAStop() {
        try (ServeProcess server = ServeProcess.of(Unruly.class)
                        .set("game.watchdogMillis", 100)
                        .set("shutdown.gameSeconds", 1)
                        .start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            ann.send(10, "what", "spin");
            server.awaitOutput("game", "Unruly.obey");
            server.awaitOutput("at ", "Unruly.spinForEver");
            Reply stopped = server.execute(new Command.Stop());
            assertThat(stopped.ok()).isFalse();
            assertThat(stopped.text()).contains("The server has stopped", "could not save");
            ann.notice(Codes.SHUTTING_DOWN);
            assertThat(server.awaitExit()).isOne();
            assertThat(server.output()).contains("shutdown.gameSeconds", "could not save");
        }
    }

    @Test
    void aShutdownHookThatBlocksIsNamedAndDoesNotPreventAStop() {
        try (ServeProcess server = ServeProcess.of(Unruly.class).start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            ann.send(10, "what", "hook");
            ann.next(11);
            assertThat(server.lanyard("ctl", "stop").status()).isZero();
            assertThat(server.awaitExit()).isZero();
            assertThat(server.output())
                    .containsSubsequence("Saved ann", "shutdown hook stubborn", "Unruly.blockForEver")
                    .doesNotContain("could not save");
        }
    }
}
