package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Role;
import dev.lanyard.fixtures.playground.Playground;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.supervisor.Processes;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;

class GatewayCrashIT {
    @Test
    void guestsAndAccountsResumeInTheSameGameThroughEachNewGateway() {
        try (ServeProcess server = ServeProcess.of(Playground.class).start()) {
            ProcessHandle game = server.child(Role.GAME);
            Map<String, String> tokens = Map.of(
                    "ann", token(server, "ann", "resume", true),
                    "bob", token(server, "bob", "resume", true, "password", "a long password", "register", true));
            token(server, "cat", "resume", true);
            WireClient dan = WireClient.loggedIn(server.port(), "dan");
            for (int kill = 0; kill < 2; kill++) {
                server.killAndAwaitRestart(Role.GATEWAY);
                server.awaitStatus(status -> status.dropped().size() == 3);
                tokens.forEach((name, token) -> {
                    try (WireClient back = new WireClient(server.port())) {
                        assertThat(back.login(name, "resume", true, "token", token)
                                        .path("resumed")
                                        .asBoolean())
                                .isTrue();
                        assertThat(back.call(ECHO).get("from").asText()).isEqualTo(name);
                    }
                });
            }
            dan.close();
            WireClient.loggedIn(server.port(), "dan").close();

            assertThat(server.execute(new Command.Kick("cat", "")).text()).isEqualTo("Kicked cat.");
            WireClient.loggedIn(server.port(), "cat").close();
            assertThat(server.execute(new Command.Kick("eve", "")).text()).contains("Nobody called eve");
            assertThat(server.child(Role.GAME)).isEqualTo(game);
            assertThat(server.execute(new Command.Restart(false)).ok()).isTrue();
        }
    }

    @Test
    @DisabledOnOs(value = OS.WINDOWS, disabledReason = "It has no signal that stops a process.")
    void aGameThatIsStillStartingWhenItsGatewayDiesLinksToTheNext() throws Exception {
        try (ServeProcess server = ServeProcess.of(Playground.class).start()) {
            ProcessHandle gateway = server.child(Role.GATEWAY);
            ProcessHandle game = server.child(Role.GAME);
            game.destroyForcibly();
            ProcessHandle starting = ServeProcess.patiently()
                    .until(
                            () -> server.process()
                                    .children()
                                    .filter(child -> !child.equals(game) && !child.equals(gateway))
                                    .filter(child ->
                                            child.info().command().orElse("").endsWith("java"))
                                    .findFirst(),
                            Optional::isPresent)
                    .orElseThrow();
            Processes.signal("STOP", starting);
            gateway.destroyForcibly();
            server.awaitStatus(
                    status -> ServeProcess.process(status, Role.GATEWAY).pid() != gateway.pid()
                            && ServeProcess.process(status, Role.GATEWAY).state() == Phase.RUNNING);
            Processes.signal("CONT", starting);

            try (WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
                assertThat(ann.call(ECHO).get("from").asText()).isEqualTo("ann");
            }
        }
    }

    private static String token(ServeProcess server, String name, Object... fields) {
        try (WireClient client = new WireClient(server.port())) {
            JsonNode reply = client.login(name, fields);
            assertThat(reply.get("retCode").asInt()).as("%s", reply).isZero();
            return reply.get("token").asText();
        }
    }
}
