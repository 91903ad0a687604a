package dev.lanyard.supervisor;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Role;
import dev.lanyard.fixtures.estate.Estate;
import dev.lanyard.harness.Lanyard;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RestartKeepIT {
    @Test
    void aMatchGoesOnThroughRestartsThatKeepItAndThroughAStopThatAStuckGameMisses(
            @TempDir Path data, @TempDir Path home) {
        ServeProcess.Builder builder = ServeProcess.of(Estate.class)
                .data(data)
                .adjust(process -> process.environment().put("LANYARD_HOME", home.toString()))
                .set("shutdown.gameSeconds", 3)
                .set("game.watchdogMillis", 500);
        try (ServeProcess server = builder.start()) {
            String token;
            try (WireClient ann = new WireClient(server.port())) {
                token = ann.login("ann", "resume", true).get("token").asText();
                assertThat(earn(ann).get("calls").asInt()).isOne();
                ProcessHandle first = server.child(Role.GAME);
                assertThat(server.execute(new Command.OpenDebugPort(true)).ok()).isTrue();
                assertThat(server.child(Role.GAME)).isNotEqualTo(first);
                assertThat(server.status().debugging().debugPort()).isPositive();
                assertThat(earn(ann).get("calls").asInt()).isEqualTo(2);
                Lanyard.Result restarted = server.lanyard("ctl", "restart", "all", "keep", "--data", data.toString());
                assertThat(restarted.status())
                        .as(restarted.err() + server.output())
                        .isZero();
            }
            try (WireClient ann = new WireClient(server.port())) {
                assertThat(ann.login("ann", "resume", true, "token", token)
                                .get("resumed")
                                .asBoolean())
                        .isTrue();
                assertThat(earn(ann).get("calls").asInt()).isEqualTo(3);
                ann.send(Estate.SPIN);
                server.awaitStatus(status -> status.standstill().equals("stuck"));
                assertThat(server.execute(new Command.Stop()).ok()).isTrue();
            }
            assertThat(server.awaitExit()).isZero();
            assertThat(server.output()).contains("the journal keeps it").doesNotContain("could not save");
        }
        try (ServeProcess server = builder.start()) {
            assertThat(server.execute(new Command.ReadSave("ann")).toString())
                    .as(server.output())
                    .contains("\"gold\": 3");
        }
    }

    private static JsonNode earn(WireClient player) {
        player.send(Estate.EARN, "gold", 1);
        return player.next(Estate.EARNED);
    }
}
