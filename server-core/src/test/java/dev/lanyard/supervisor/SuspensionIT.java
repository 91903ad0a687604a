package dev.lanyard.supervisor;

import static dev.lanyard.fixtures.ledger.Ledger.ENTER;
import static dev.lanyard.fixtures.ledger.Ledger.WAIT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Role;
import dev.lanyard.fixtures.ledger.Ledger;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.wire.Wire;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class SuspensionIT {
    private static final int LIMIT_SECONDS = 6;

    private static long gameMillis(JsonNode time) {
        return 1000 * time.path("seconds").asLong() + time.path("millis").asLong();
    }

    @Test
    void stoppingEveryProcessForLongerThanEveryLimitIsAPause(@TempDir Path folder) throws Exception {
        try (ServeProcess server = ServeProcess.of(Ledger.class)
                        .set("limits.idleSeconds", LIMIT_SECONDS)
                        .set("login.resumeSeconds", LIMIT_SECONDS)
                        .set("game.watchdogMillis", 1000 * LIMIT_SECONDS)
                        .start();
                WireClient ann = new WireClient(server.port());
                WireClient bob = new WireClient(server.port())) {
            ProcessHandle[] all = {server.process().toHandle(), server.child(Role.GATEWAY), server.child(Role.GAME)};
            String token = bob.login("bob", "resume", true).get("token").asText();
            long start = System.nanoTime();
            ann.login("ann", "sync", true);
            long before = gameMillis(ann.next(Wire.GAME_TIME));
            bob.reset();
            server.awaitOutput("event: drop bob");
            ann.send(WAIT, "file", folder.resolve("go").toString());
            server.awaitOutput("event: wait ann");

            Processes.signal("STOP", all);
            TimeUnit.SECONDS.sleep(LIMIT_SECONDS + 1); // The input itself, not a wait for anything.
            Processes.signal("CONT", all);
            server.awaitOutput("The gateway was suspended");
            Files.createFile(folder.resolve("go"));

            ann.next(WAIT);
            long passed = gameMillis(ann.next(Wire.GAME_TIME)) - before;
            assertThat(TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start) - passed)
                    .as("the time that the game has left out")
                    .isGreaterThan(1000 * LIMIT_SECONDS);
            assertThat(ann.call(ENTER, "n", 1).get("n").asInt()).isEqualTo(1);
            try (WireClient back = new WireClient(server.port())) {
                assertThat(back.login("bob", "resume", true, "token", token)
                                .path("resumed")
                                .asBoolean())
                        .isTrue();
            }
            assertThat(server.output()).doesNotContain("timed out", "has been running", "did not come back");
        }
    }
}
