package dev.lanyard.examples.arena;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Command;
import dev.lanyard.harness.Lanyard;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** The arena on a real server, played by clients that know only the wire protocol. */
class ServedArenaIT {
    private static ServeProcess server;

    @BeforeAll
    static void serve() {
        server = ServeProcess.of(Match.class).start();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    private static JsonNode unitOf(JsonNode snapshot, String name) {
        return snapshot.path("infos")
                .valueStream()
                .filter(unit -> unit.get("uid").asText().equals(name))
                .findFirst()
                .orElseThrow();
    }

    @Test
    void aClientLogsInJoinsMovesCastsIsDefeatedAndJoinsAgain() {
        try (WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            ann.send(6, "uid", "ann");
            JsonNode welcome = ann.next();
            assertThat(welcome.fieldNames())
                    .toIterable()
                    .containsExactlyInAnyOrder(
                            "pid", "retCode", "mapId", "runTime", "posX", "posY", "rotation", "maxLife", "users");
            assertThat(ann.next().get("roomId").isTextual()).isTrue();

            assertThat(ann.call(3, "uid", "ann", "moveX", 1).get("retCode").asInt())
                    .isZero();
            ann.next(frame -> frame.has("infos")
                    && unitOf(frame, "ann").get("posX").asDouble()
                            > welcome.get("posX").asDouble());

            // Balls thrown at a wall that she stands against come back and hit her.
            int life = 50;
            while (life > 0) {
                ann.send(3, "moveX", 1, "rotation", 90, "skillId", 1);
                JsonNode snapshot = ann.next(frame -> frame.has("infos")
                        && (unitOf(frame, "ann").get("skillId").asInt() == 1
                                || unitOf(frame, "ann").get("life").asInt() <= 0));
                life = unitOf(snapshot, "ann").get("life").asInt();
                if (life > 0) {
                    String ball = unitOf(snapshot, "ann").get("skillData").asText();
                    assertThat(snapshot.get("balls").findValuesAsText("ballId")).contains(ball);
                    JsonNode last =
                            ann.next(frame -> frame.findValuesAsText("explode").contains("true"));
                    life = unitOf(last, "ann").get("life").asInt();
                }
            }

            assertThat(ann.call(3, "moveX", 1).get("retCode").asInt()).isEqualTo(2001);
            assertThat(ann.call(6).get("retCode").asInt()).isZero();
            assertThat(unitOf(ann.next(4), "ann").get("life").asInt()).isEqualTo(50);
        }
    }

    @Test
    void theHostsBotsMoveAndShootAndPlayOnAfterTheGameRestarts() {
        assertThat(server.execute(new Command.AddBots(12)).ok()).isTrue();
        for (int run = 0; run < 2; run++) {
            server.awaitStatus(status -> status.players().stream()
                            .filter(player -> !player.room().isEmpty())
                            .count()
                    >= 10);
            ServeProcess.patiently()
                    .until(() -> server.execute(new Command.State()).text().contains("ball-"));
            server.execute(new Command.Restart(false));
        }
        server.execute(new Command.RemoveBots());
        server.awaitStatus(status -> status.players().isEmpty());
        assertThat(server.output()).doesNotContain("The bot threw");
    }

    @Test
    void theBotsCommandShowsProgressAndEndsWithRatesAndPercentiles() {
        Lanyard.Result result = server.lanyard("bots", "-n", "6", "--seconds", "5");
        assertThat(result.status()).as(result.toString()).isZero();
        assertThat(result.out())
                .contains("6 of 6 in")
                .containsPattern("received +[1-9].* a second")
                .containsPattern("requests +p50 .* p99 ");
    }
}
