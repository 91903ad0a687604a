package dev.lanyard.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.admin.Requests;
import dev.lanyard.admin.Status;
import dev.lanyard.fixtures.playground.Playground;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;

/**
 * One playground for all the tests of a class, or of each protocol of a parameterized one. Each test uses names of its
 * own, and its clients are closed after it.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
abstract class SharedServer {
    @org.junit.jupiter.params.Parameter
    Dialect dialect = Dialect.JSON;

    ServeProcess server;

    private Dialect served;
    private int earlierOutput;

    private final List<WireClient> clients = new CopyOnWriteArrayList<>();

    ServeProcess.Builder configure(ServeProcess.Builder builder) {
        return builder;
    }

    @BeforeEach
    final void startServer() {
        if (served == null || dialect.isJson() != served.isJson()) {
            stopServer();
            server = configure(Dialects.playground(dialect))
                    .childOption("-Dio.netty.leakDetection.level=paranoid")
                    .start();
            served = dialect;
        }
        earlierOutput = server.output().length();
    }

    @AfterEach
    final void closeClientsAndCheckThatTheCountersAddUp() {
        clients.forEach(WireClient::close);
        clients.clear();
        Status status = server.awaitStatus(now -> now.players().isEmpty()
                && now.requests().waiting() == 0
                && now.traffic().bufferedBytes() == 0);
        Requests requests = status.requests();
        assertThat(requests.handled() + requests.refused() + requests.failed()).isEqualTo(requests.received());
        assertThat(status.traffic().heldBytes()).isZero();
        assertThat(server.output()).doesNotContain("LEAK", "The gateway failed");
    }

    @AfterAll
    final void stopServer() {
        if (served != null) {
            served = null;
            server.close();
        }
    }

    final WireClient connect() {
        return keep(dialect.connect(server.port()));
    }

    final WireClient login(String name) {
        return connect().loginAs(name);
    }

    /** A player for whom unread data soon backs up into the gateway. */
    final WireClient loginWithSmallBuffer(String name) {
        return keep(dialect.withReceiveBuffer(4096).connect(server.port())).loginAs(name);
    }

    final WireClient keep(WireClient client) {
        clients.add(client);
        return client;
    }

    final PlayerStatus awaitPlayer(String name, Predicate<PlayerStatus> condition) {
        Predicate<PlayerStatus> wanted = player -> player.name().equals(name) && condition.test(player);
        return server.awaitStatus(status -> status.players().stream().anyMatch(wanted)).players().stream()
                .filter(wanted)
                .findFirst()
                .orElseThrow();
    }

    /** Waits for a line with all these words. Those of earlier tests do not count. */
    final void awaitOutput(String... words) {
        ServeProcess.patiently()
                .untilAsserted(() -> assertThat(
                                server.output().substring(earlierOutput).lines())
                        .anyMatch(line -> Stream.of(words).allMatch(line::contains)));
    }

    static int code(JsonNode frame) {
        return frame.get("retCode").asInt();
    }

    static String reason(JsonNode frame) {
        return frame.path("reason").asText();
    }

    static void expectPieces(WireClient client, int count) {
        for (int n = 0; n < count; n++) {
            assertThat(client.next(Playground.PIECE).get("n").asInt()).isEqualTo(n);
        }
    }
}
