package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Role;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(Dialects.PROTOCOLS)
class GameCrashIT extends SharedServer {
    private static final int KILLS = Integer.getInteger("lanyard.kills", 3);
    private static final int IN_FLIGHT = 20;

    @Override
    ServeProcess.Builder configure(ServeProcess.Builder builder) {
        return builder.set("limits.messagesPerSecond", 0);
    }

    @Test
    void throughRepeatedKillsNobodyIsDisconnectedAndEachRequestGetsOneAnswer() throws Exception {
        AtomicBoolean done = new AtomicBoolean();
        AtomicInteger restartsPlayedThrough = new AtomicInteger();
        ExecutorService players = Executors.newCachedThreadPool();
        try {
            List<Future<Integer>> lost = Stream.of(
                            login("ann"),
                            keep(dialect.overWebSocket().connect(server.port())).loginAs("bob"))
                    .map(client -> players.submit(() -> play(client, done, restartsPlayedThrough)))
                    .toList();
            for (int kill = 1; kill <= KILLS; kill++) {
                server.killAndAwaitRestart(Role.GAME);
                int expected = 2 * kill;
                ServeProcess.patiently()
                        .until(() -> restartsPlayedThrough.get() == expected
                                || lost.stream().anyMatch(Future::isDone));
            }
            done.set(true);
            assertThat(lost.get(0).get() + lost.get(1).get())
                    .isPositive()
                    .isEqualTo(server.status().requests().failed());
            assertThat(server.status().disconnects()).isEmpty();
        } finally {
            players.shutdownNow();
        }
    }

    /** Answers come in order, so the nth answer has to be the nth request's. Returns how many were error 9005. */
    private static int play(WireClient client, AtomicBoolean done, AtomicInteger restartsPlayedThrough) {
        int sent = 0;
        int lost = 0;
        boolean restarted = false;
        for (int answered = 0; !done.get() || answered < sent; ) {
            while (!done.get() && sent < answered + IN_FLIGHT) {
                client.send(ECHO, "n", sent++);
            }
            JsonNode frame = client.next();
            if (code(frame) == 9106) {
                restarted = true;
            } else if (code(frame) == 9005) {
                answered++;
                lost++;
            } else {
                assertThat(frame.get("n").asInt()).isEqualTo(answered++);
                if (restarted) {
                    assertThat(frame.get("rejoined").asBoolean()).isTrue();
                    restartsPlayedThrough.incrementAndGet();
                    restarted = false;
                }
            }
        }
        client.send(0);
        assertThat(client.next().get("pid").asInt())
                .as("nothing more was on its way")
                .isZero();
        return lost;
    }
}
