package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Role;
import dev.lanyard.fixtures.playground.Playground;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.util.Map;
import org.junit.jupiter.api.Test;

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

    private static String token(ServeProcess server, String name, Object... fields) {
        try (WireClient client = new WireClient(server.port())) {
            JsonNode reply = client.login(name, fields);
            assertThat(reply.get("retCode").asInt()).as("%s", reply).isZero();
            return reply.get("token").asText();
        }
    }
}
