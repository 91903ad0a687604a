package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.BURST;
import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static dev.lanyard.fixtures.playground.Playground.PIECE;
import static dev.lanyard.fixtures.playground.Playground.SLEEP;
import static dev.lanyard.fixtures.playground.Playground.STREAM;
import static dev.lanyard.gateway.Dialects.playground;
import static dev.lanyard.harness.WireClient.frame;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Role;
import dev.lanyard.fixtures.playground.Playground;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.Http;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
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
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The limits, set low. Each test has a server of its own, so that one limit cannot trip in another's test. */
class LimitsIT {

    /** Every second client uses WebSocket. */
    private static Dialect nth(int n, Dialect protocol) {
        return n % 2 == 0 ? protocol : protocol.overWebSocket();
    }

    @ParameterizedTest
    @MethodSource(Dialects.PROTOCOLS)
    void thoseWhoStopReadingAreBufferedThenDroppedAndSevenOthersMissNothing(Dialect protocol) throws Exception {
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

    @ParameterizedTest
    @MethodSource(Dialects.PROTOCOLS)
    void silentClientsThoseWhoNeverLogInAndThoseWhoNeverReadAreTimedOutWhileAPlayerPlaysOn(Dialect protocol) {
        List<WireClient> silent = new ArrayList<>();
        try (ServeProcess server = playground(protocol)
                        .set("limits.idleSeconds", 3)
                        .set("limits.loginSeconds", 4)
                        .set("limits.stalledSeconds", 1)
                        .start();
                WireClient player = protocol.connect(server.port()).loginAs("player")) {
            for (int n = 0; n < 1000; n++) {
                silent.add(nth(n, protocol).connect(server.port()));
                player.send(0);
            }
            silent.add(protocol.connect(server.port()).loginAs("silent"));
            try (WireClient lurker = protocol.connect(server.port());
                    WireClient webLurker = protocol.overWebSocket().connect(server.port());
                    WireClient deaf = protocol.withReceiveBuffer(4096)
                            .connect(server.port())
                            .loginAs("deaf-tcp");
                    WireClient webDeaf = protocol.overWebSocket()
                            .withReceiveBuffer(4096)
                            .connect(server.port())
                            .loginAs("deaf-ws")) {
                Stream.of(deaf, webDeaf).forEach(client -> client.send(BURST, "count", 1000, "size", 1000));

                ServeProcess.patiently().until(() -> {
                    Stream.of(player, lurker, webLurker).forEach(client -> client.send(0));
                    return server.output()
                                    .lines()
                                    .filter(line -> line.contains("limits.loginSeconds"))
                                    .count()
                            == 2;
                });

                assertThat(player.call(ECHO).get("retCode").asInt()).isZero();
                assertThat(List.of(lurker, webLurker)).allMatch(client -> isTimedOut(client, "limits.loginSeconds"));
                assertThat(silent).allMatch(client -> isTimedOut(client, "limits.idleSeconds"));
                server.awaitOutput("deaf-tcp", "disconnected", "limits.stalledSeconds");
                server.awaitOutput("deaf-ws", "disconnected", "limits.stalledSeconds");
            }
        } finally {
            silent.forEach(WireClient::close);
        }
    }

    private static boolean isTimedOut(WireClient client, String setting) {
        return client.notice(9103).get("reason").asText().contains(setting) && client.nextText() == null;
    }

    @ParameterizedTest
    @MethodSource(Dialects.ALL)
    void aFloodIsRefusedPastTheRateAndEveryRequestIsStillAnswered(Dialect dialect) {
        try (ServeProcess server =
                        playground(dialect).set("limits.messagesPerSecond", 50).start();
                WireClient flooder = dialect.connect(server.port()).loginAs("flooder");
                WireClient ann = dialect.connect(server.port()).loginAs("ann")) {
            flooder.write(Collections.nCopies(2000, flooder.bytes(ECHO)).toArray(byte[][]::new));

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
    void fiveThousandPlayersFromOneAddressGetInWithTheDefaults() {
        List<WireClient> crowd = new ArrayList<>();
        try (ServeProcess server = playground(Dialect.JSON).start()) {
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
    void aGameThatIsFarBehindRefusesMoreFromThoseWhoWaitAndStillServesTheOthers() {
        try (ServeProcess server = playground(Dialect.JSON).start();
                WireClient ann = WireClient.loggedIn(server.port(), "ann");
                WireClient bob = WireClient.loggedIn(server.port(), "bob")) {
            // Each time, more than a second of work: within the rate, and far from the limits on held input.
            ServeProcess.patiently().pollInterval(Duration.ofMillis(150)).until(() -> {
                ann.write(frame(SLEEP, "millis", 20).repeat(60));
                return server.status().requests().refused() > 0;
            });

            JsonNode answer = ann.next();
            while (answer.get("retCode").asInt() == 0) {
                answer = ann.next();
            }
            assertThat(answer.get("reason").asText()).contains("limits.waitSeconds");
            bob.write(frame(ECHO, "n", 7));
            assertThat(bob.next().get("n").asInt()).isEqualTo(7);
        }
    }

    @Test
    void whileTheGameIsStuckInputIsHeldUpToALimitAndHeartbeatsGoOn() {
        try (ServeProcess server =
                        playground(Dialect.JSON).set("limits.heldMessages", 100).start();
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
