package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.BURST;
import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static dev.lanyard.fixtures.playground.Playground.PIECE;
import static dev.lanyard.fixtures.playground.Playground.STREAM;
import static dev.lanyard.gateway.Dialects.playground;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.fixtures.playground.Playground;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.Http;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The limits on real sockets. Each test has a server of its own, so that one limit cannot trip in another's test. */
class LimitsIT {

    /** Every second client uses WebSocket. */
    private static Dialect nth(int n, Dialect protocol) {
        return n % 2 == 0 ? protocol : protocol.overWebSocket();
    }

    @Test
    void thoseWhoStopReadingAreBufferedThenDroppedAndSevenOthersMissNothing() throws Exception {
        Dialect protocol = Dialect.JSON;
        ExecutorService readers = Executors.newCachedThreadPool();
        try (ServeProcess server =
                        playground(protocol).set("limits.writeBufferKb", 128).start();
                WireClient slow =
                        protocol.withReceiveBuffer(4096).connect(server.port()).loginAs("slow-tcp");
                WireClient slowToo = protocol.overWebSocket()
                        .withReceiveBuffer(4096)
                        .connect(server.port())
                        .loginAs("slow-ws")) {
            AtomicBoolean dropped = new AtomicBoolean();
            List<Future<Integer>> others = new ArrayList<>();
            for (int i = 0; i < 7; i++) {
                WireClient client = nth(i, protocol).connect(server.port()).loginAs("fine" + i);
                others.add(readers.submit(() -> readWithoutAGap(client, dropped)));
            }
            slow.send(STREAM, "size", 1024);
            slowToo.send(STREAM, "size", 1024);

            server.awaitStatus(status -> status.players().stream()
                            .filter(player -> player.name().startsWith("slow") && player.bufferedBytes() > 0)
                            .count()
                    == 2);
            server.awaitOutput("slow-tcp", "disconnected", "limits.writeBufferKb");
            server.awaitOutput("slow-ws", "disconnected", "limits.writeBufferKb");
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
    void aSocketThatIsThrottledForAFloodIsStillReadToItsEnd() {
        Dialect dialect = Dialect.JSON;
        try (ServeProcess server =
                        playground(dialect).set("limits.messagesPerSecond", 50).start();
                WireClient flooder = dialect.connect(server.port()).loginAs("flooder");
                WireClient ann = dialect.connect(server.port()).loginAs("ann")) {
            flooder.write(Collections.nCopies(2000, flooder.bytes(ECHO, "text", "x".repeat(100)))
                    .toArray(byte[][]::new));

            Map<Integer, Long> codes = Stream.generate(flooder::next)
                    .limit(2000)
                    .collect(Collectors.groupingBy(reply -> reply.get("retCode").asInt(), Collectors.counting()));

            assertThat(codes).containsOnlyKeys(0, 9004);

            assertThat(ann.call(ECHO).get("retCode").asInt()).isZero();
            server.awaitOutput("flooder", "limits.messagesPerSecond");
        }
    }

    @Test
    void fiveThousandPlayersFromOneAddressGetInWithTheDefaults() {
        List<WireClient> crowd = new ArrayList<>();
        // The first send no heartbeats while the rest log in, however long a loaded machine needs for that.
        try (ServeProcess server =
                playground(Dialect.JSON).set("limits.idleSeconds", 600).start()) {
            for (int n = 0; n < 5000; n++) {
                crowd.add(nth(n, Dialect.JSON).connect(server.port()));
                crowd.get(n).send(1, "uid", "p" + n, "loginOrOut", 1);
            }

            assertThat(crowd).allMatch(client -> client.next().get("retCode").asInt() == 0);
            crowd.get(0).send(Playground.SHOUT, "text", "hello");
            assertThat(crowd)
                    .allMatch(client -> client.next().get("text").asText().equals("hello"));
        } finally {
            crowd.forEach(WireClient::close);
        }
    }

    @ParameterizedTest
    @MethodSource(Dialects.PROTOCOLS)
    void aFullServerSaysWhichLimitItHasReachedOnEveryTransport(Dialect protocol) {
        try (ServeProcess server = playground(protocol)
                        .set("limits.players", 1)
                        .set("limits.connectionsPerAddress", 2)
                        .set("network.transport", "nio")
                        .start();
                WireClient ann = protocol.connect(server.port()).loginAs("ann");
                WireClient bob = protocol.overWebSocket().connect(server.port());
                WireClient silent = protocol.connect(server.port());
                WireClient eager = protocol.connect(server.port())) {
            eager.send(0);
            JsonNode refusal = bob.login("bob");
            assertThat(refusal.get("retCode").asInt()).isEqualTo(1002);
            assertThat(refusal.get("reason").asText()).contains("limits.players");
            try (WireClient browser = protocol.overWebSocket().connect(server.port())) {
                for (WireClient extra : List.of(browser, eager, silent)) {
                    assertThat(extra.notice(9004).get("reason").asText()).contains("limits.connectionsPerAddress");
                    assertThat(extra.nextText()).isNull();
                }
            }
            assertThat(Http.get(server.port(), "/").text()).contains("limits.connectionsPerAddress");

            ann.call(1, "loginOrOut", 2);
            bob.loginAs("bob");
        }
    }

    @Test
    void aPlayerWhoNeverReadsAndAClientThatNeverLogsInAreTimedOut() {
        try (ServeProcess server = playground(Dialect.JSON)
                        .set("limits.loginSeconds", 3)
                        .set("limits.stalledSeconds", 1)
                        .start();
                WireClient lurker = Dialect.JSON.overWebSocket().connect(server.port());
                WireClient deaf = Dialect.JSON
                        .withReceiveBuffer(4096)
                        .connect(server.port())
                        .loginAs("deaf")) {
            deaf.send(BURST, "count", 1000, "size", 1000);

            server.awaitOutput("deaf", "disconnected", "limits.stalledSeconds");
            assertThat(lurker.notice(9103).get("reason").asText()).contains("limits.loginSeconds");
            assertThat(lurker.nextText()).isNull();
        }
    }
}
