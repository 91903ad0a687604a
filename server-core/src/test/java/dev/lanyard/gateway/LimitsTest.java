package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.BURST;
import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static dev.lanyard.fixtures.playground.Playground.PIECE;
import static dev.lanyard.fixtures.playground.Playground.SLEEP;
import static dev.lanyard.fixtures.playground.Playground.STREAM;
import static dev.lanyard.harness.WireClient.frame;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Role;
import dev.lanyard.fixtures.playground.Playground;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The limits, set low. Each test has a server of its own, so that one limit cannot trip in another's test. */
class LimitsTest {
    private static ServeProcess.Builder playground() {
        return ServeProcess.of(Playground.class);
    }

    @Test
    void oneOfEightWhoStopsReadingIsBufferedThenDroppedAndTheOthersMissNothing() throws Exception {
        ExecutorService readers = Executors.newCachedThreadPool();
        try (ServeProcess server = playground().set("limits.writeBufferKb", 128).start();
                WireClient slow = new WireClient(server.port(), 4096).loginAs("slow")) {
            AtomicBoolean dropped = new AtomicBoolean();
            List<Future<Integer>> others = new ArrayList<>();
            for (int i = 0; i < 7; i++) {
                WireClient client = WireClient.loggedIn(server.port(), "fine" + i);
                others.add(readers.submit(() -> readWithoutAGap(client, dropped)));
            }
            slow.send(STREAM, "size", 1024);

            server.awaitStatus(status -> status.players().stream()
                    .anyMatch(player -> player.name().equals("slow") && player.bufferedBytes() > 0));
            server.awaitOutput("slow", "disconnected", "limits.writeBufferKb");
            assertThat(server.status().traffic().players()).isEqualTo(7);
            dropped.set(true);
            for (Future<Integer> other : others) {
                assertThat(other.get()).isGreaterThan(128);
            }
        } finally {
            readers.shutdownNow();
        }
    }

    private static int readWithoutAGap(WireClient client, AtomicBoolean done) {
        try (client) {
            client.send(STREAM, "size", 1024);
            int last = client.next(PIECE).get("n").asInt();
            while (!done.get()) {
                assertThat(client.next(PIECE).get("n").asInt()).isEqualTo(++last);
                client.send(0);
            }
            return last;
        }
    }

    @Test
    void silentClientsThoseWhoNeverLogInAndThoseWhoNeverReadAreTimedOut() {
        try (ServeProcess server = playground()
                        .set("limits.idleSeconds", 3)
                        .set("limits.loginSeconds", 4)
                        .set("limits.stalledSeconds", 1)
                        .start();
                WireClient silent = WireClient.loggedIn(server.port(), "silent");
                WireClient lurker = new WireClient(server.port());
                WireClient deaf = new WireClient(server.port(), 4096).loginAs("deaf");
                WireClient beating = WireClient.loggedIn(server.port(), "beating")) {
            deaf.send(BURST, "count", 1000, "size", 1000);
            ServeProcess.patiently().until(() -> {
                beating.send(0);
                lurker.send(0);
                return server.output().contains("limits.loginSeconds");
            });

            assertThat(silent.notice(9103).get("reason").asText()).contains("limits.idleSeconds");
            assertThat(silent.nextText()).isNull();
            assertThat(lurker.notice(9103).get("reason").asText()).contains("limits.loginSeconds");
            server.awaitOutput("deaf", "disconnected", "limits.stalledSeconds");
            assertThat(beating.call(ECHO).get("retCode").asInt()).isZero();
        }
    }

    @Test
    void aFloodIsRefusedPastTheRateAndEveryRequestIsStillAnswered() {
        try (ServeProcess server =
                        playground().set("limits.messagesPerSecond", 50).start();
                WireClient flooder = WireClient.loggedIn(server.port(), "flooder");
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            flooder.write(frame(ECHO).repeat(2000));
            Map<Integer, Long> codes = Stream.generate(flooder::next)
                    .limit(2000)
                    .collect(Collectors.groupingBy(reply -> reply.get("retCode").asInt(), Collectors.counting()));

            assertThat(codes).containsOnlyKeys(0, 9004);
            assertThat(codes.get(0)).isBetween(49L, 1000L);
            assertThat(ann.call(ECHO).get("retCode").asInt()).isZero();
            server.awaitOutput("flooder", "limits.messagesPerSecond");
        }
    }

    @Test
    void aFullServerSaysWhichLimitItHasReached() {
        try (ServeProcess server = playground()
                        .set("limits.players", 1)
                        .set("limits.connectionsPerAddress", 2)
                        .set("network.transport", "nio")
                        .start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann");
                WireClient bob = new WireClient(server.port());
                WireClient third = new WireClient(server.port())) {
            JsonNode refusal = bob.login("bob");
            assertThat(refusal.get("retCode").asInt()).isEqualTo(1002);
            assertThat(refusal.get("reason").asText()).contains("limits.players");
            assertThat(third.notice(9004).get("reason").asText()).contains("limits.connectionsPerAddress");
            assertThat(third.nextText()).isNull();

            ann.call(1, "loginOrOut", 2);
            bob.loginAs("bob");
        }
    }

    @Test
    void whileTheGameIsStuckInputIsHeldUpToALimitAndHeartbeatsGoOn() {
        try (ServeProcess server = playground().set("limits.heldMessages", 100).start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann")) {
            ann.write(frame(SLEEP, "millis", 600_000)
                    + IntStream.range(1, 200).mapToObj(n -> frame(ECHO, "n", n)).collect(Collectors.joining())
                    + frame(1, "loginOrOut", 2)
                    + frame(0));
            // The link takes 64 of one player's requests, and the gateway holds 100 more.
            for (int n = 164; n < 200; n++) {
                assertThat(ann.next().get("reason").asText()).contains("limits.heldMessages");
            }
            assertThat(ann.next().get("pid").asInt()).isZero();
            assertThat(server.status().requests().waiting()).isEqualTo(164);

            server.killAndAwaitRestart(Role.GAME);
            for (int n = 0; n < 64; n++) {
                assertThat(ann.next().get("retCode").asInt()).isEqualTo(9005);
            }
            assertThat(ann.next().get("retCode").asInt()).isEqualTo(9106);
            for (int n = 64; n < 164; n++) {
                assertThat(ann.next().get("n").asInt()).isEqualTo(n);
            }
            assertThat(ann.nextText()).as("the logout, which no limit drops").isEqualTo("{\"pid\":1,\"retCode\":0}");
        }
    }
}
