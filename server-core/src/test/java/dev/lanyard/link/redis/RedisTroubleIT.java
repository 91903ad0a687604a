package dev.lanyard.link.redis;

import static dev.lanyard.fixtures.ledger.Ledger.ENTER;
import static dev.lanyard.fixtures.ledger.Ledger.FLOOD;
import static dev.lanyard.fixtures.ledger.Ledger.SIT;
import static dev.lanyard.fixtures.ledger.Ledger.WAIT;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Status;
import dev.lanyard.fixtures.ledger.Ledger;
import dev.lanyard.harness.RedisServer;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One server, while its Redis comes late, restarts, drops a subscriber and loses a message. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class RedisTroubleIT {
    private RedisServer redis;
    private ServeProcess server;
    private Status withoutRedis;

    @BeforeAll
    void startBeforeRedis() {
        redis = new RedisServer();
        server = ServeProcess.of(Ledger.class)
                .set("bus.redis", redis.url())
                .set("bus.timeoutSeconds", 60)
                .spawn();
        server.awaitOutput("gateway", "cannot be reached");
        server.awaitOutput("game", "cannot be reached");
        withoutRedis = server.awaitStatus(status -> status.problem() != null);
        redis.start();
        server.awaitRunning();
    }

    @AfterAll
    void stop() {
        if (server != null) {
            server.close();
            redis.close();
        }
    }

    private WireClient joined(String name) {
        WireClient client = WireClient.loggedIn(server.port(), name);
        client.call(SIT);
        return client;
    }

    /** Players see a pause while the link is away. */
    private static JsonNode nextButPauses(WireClient client) {
        return client.next(
                frame -> !Set.of(9104, 9105).contains(frame.get("retCode").asInt()));
    }

    /** The next frame has to be the reply, so there was no second answer to anything, and no restart. */
    private static JsonNode enter(WireClient client, int n) {
        client.send(ENTER, "n", n);
        JsonNode reply = nextButPauses(client);
        assertThat(reply.path("n").asInt()).as("%s", reply).isEqualTo(n);
        return reply;
    }

    @Test
    void aServerWaitsForALateRedisAndSaysSo() {
        assertThat(withoutRedis.phase()).isEqualTo(Phase.STARTING);
        assertThat(withoutRedis.problem().cause()).contains("Redis at 127.0.0.1", "cannot be reached");
        server.awaitStatus(status -> status.phase() == Phase.RUNNING && status.problem() == null);
    }

    @Test
    void aRestartFailsOnlyTheRequestWhoseAnswerIsLostAndCostsNobodyTheirRoom(@TempDir Path folder) throws IOException {
        try (WireClient ann = joined("ann");
                WireClient bob = joined("bob");
                WireClient cat = joined("cat");
                WireClient dan = new WireClient(server.port())) {
            String room = enter(ann, 1).get("room").asText();
            ann.send(WAIT, "file", folder.resolve("go").toString());
            server.awaitOutput("event: wait ann");
            dan.send(1, "uid", "dan", "loginOrOut", 1);

            redis.kill();

            ann.notice(9104);
            server.awaitOutput("gateway", "link to the game broke", "gap", "wait for the next link");
            ann.send(ENTER, "n", 2);
            bob.reset();

            redis.start();
            Files.createFile(folder.resolve("go"));

            assertThat(nextButPauses(ann).toString()).contains("\"pid\":" + WAIT, "9005");
            JsonNode held = nextButPauses(ann);
            assertThat(List.of(held.path("n").asInt(), held.path("before").asInt()))
                    .as("%s", held)
                    .containsExactly(2, 1);
            assertThat(held.get("room").asText()).isEqualTo(room).isNotEmpty();
            assertThat(nextButPauses(dan).get("retCode").asInt()).isZero();
            enter(dan, 1);
            enter(cat, 1);
            server.awaitOutput("event: drop ann");
            server.awaitOutput("event: back ann");
            server.awaitOutput("event: leave bob");
            assertThat(server.output()).doesNotContain("event: leave ann").containsOnlyOnce("event: wait ann");
        }
    }

    @Test
    void aKickThatWasLostWithRedisStillHappens() {
        try (WireClient eve = joined("eve")) {
            redis.kill();
            server.awaitStatus(status -> status.problem() != null);
            assertThat(server.execute(new Command.AddBan("eve", false, "Enough."))
                            .ok())
                    .isTrue();
            server.awaitOutput("event: leave eve");
            redis.start();

            assertThat(eve.notice(9101).get("reason").asText()).contains("Enough.");
        }
    }

    @Test
    void aSubscriberThatRedisDropsAsSlowGetsAnErrorAndGoesOn() {
        try (WireClient fay = joined("fay")) {
            redis.call("CONFIG", "SET", "client-output-buffer-limit", "pubsub 64kb 32kb 1");
            fay.send(FLOOD, "kilobytes", 4000);

            assertThat(nextButPauses(fay).toString()).contains("\"pid\":" + FLOOD, "9005");
            redis.call("CONFIG", "SET", "client-output-buffer-limit", "pubsub 32mb 8mb 60");
            assertThat(enter(fay, 1).get("room").asText()).isNotEmpty();
            server.awaitOutput("gateway", "Lost Redis", "slow subscriber");
            assertThat(fay.call(FLOOD, "kilobytes", 4000).get("retCode").asInt())
                    .isZero();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"lanyard:game", "lanyard:gateway:*"})
    void aMissingMessageIsNoticedByItsNumberAndRubbishIsIgnored(String channel) {
        String name = "gil" + channel.length();
        try (WireClient gil = joined(name);
                RedisServer.Client spy = redis.overhear(channel)) {
            RedisServer.Published seen = spy.next();
            Envelope last = Envelope.decode(seen.message().getBytes(StandardCharsets.ISO_8859_1));
            redis.call("PUBLISH", seen.channel(), "rubbish");
            redis.call("PUBLISH", "lanyard:nodes", "\u001e{}\n");
            enter(gil, 1);

            long late = 1_000_000L + channel.length();
            redis.call(
                    "PUBLISH",
                    seen.channel(),
                    new Envelope(Envelope.Kind.BEAT, last.gateway(), last.linkNumber(), late, Unpooled.EMPTY_BUFFER)
                            .encode());

            server.awaitOutput("broke", "there is a gap, since message " + late);
            server.awaitOutput("event: back " + name);
            assertThat(enter(gil, 2).get("room").asText()).isNotEmpty();
        }
    }
}
