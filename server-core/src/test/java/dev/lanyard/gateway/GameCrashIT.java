package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Role;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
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
    void throughRepeatedKillsEveryRequestIsHandledOnceAndPlayersSeeOnlyPauses() throws Exception {
        assertThat(failuresThroughKills(KILLS, Codes.GAME_RESUMED, () -> {})).isZero();
    }

    @Test
    void aGameThatCannotBeRecoveredRestartsWithNobodyDisconnectedAndOneAnswerToEachRequest() throws Exception {
        assertThat(failuresThroughKills(1, Codes.GAME_RESTARTED, server::distrustTheJournal))
                .isPositive();
        awaitOutput("cannot be recovered", "not trusted");
    }

    /** Two players play on through the kills, each of which has to end in this notice. */
    private int failuresThroughKills(int kills, int notice, Runnable beforeKill) throws Exception {
        long failedBefore = server.status().requests().failed();
        var disconnectsBefore = server.status().disconnects();
        AtomicBoolean done = new AtomicBoolean();
        AtomicInteger restartsPlayedThrough = new AtomicInteger();
        ExecutorService players = Executors.newCachedThreadPool();
        try {
            List<Future<Integer>> lost = Stream.of(
                            login("ann"),
                            keep(dialect.overWebSocket().connect(server.port())).loginAs("bob"))
                    .map(client -> players.submit(() -> play(client, notice, done, restartsPlayedThrough)))
                    .toList();
            for (int kill = 1; kill <= kills; kill++) {
                server.killAndAwaitRestart(Role.GAME, beforeKill);
                int expected = 2 * kill;
                ServeProcess.patiently()
                        .until(() -> restartsPlayedThrough.get() == expected
                                || lost.stream().anyMatch(Future::isDone));
            }
            done.set(true);
            int failures = lost.get(0).get() + lost.get(1).get();
            assertThat(server.status().requests().failed() - failedBefore).isEqualTo(failures);
            assertThat(server.status().disconnects()).isEqualTo(disconnectsBefore);
            return failures;
        } finally {
            players.shutdownNow();
        }
    }

    /** Answers come in order, so the nth answer has to be the nth request's. Returns how many were error 9005. */
    private static int play(WireClient client, int notice, AtomicBoolean done, AtomicInteger restartsPlayedThrough) {
        int sent = 0;
        int lost = 0;
        boolean restarted = false;
        for (int answered = 0; !done.get() || answered < sent; ) {
            while (!done.get() && sent < answered + IN_FLIGHT) {
                client.send(ECHO, "n", sent++);
            }
            JsonNode frame = client.next();
            if (code(frame) == notice) {
                restarted = true;
            } else if (frame.get("pid").asInt() == Wire.NOTICE) {
                assertThat(code(frame)).isIn(Codes.GAME_PAUSED, Codes.GAME_RESUMED);
            } else if (code(frame) == Codes.GAME_STOPPED) {
                answered++;
                lost++;
            } else {
                assertThat(frame.get("n").asInt()).isEqualTo(answered++);
                if (restarted) {
                    assertThat(frame.get("rejoined").asBoolean()).isEqualTo(notice == Codes.GAME_RESTARTED);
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
