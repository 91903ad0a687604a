package dev.lanyard.game.recovery;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WireClient;
import dev.lanyard.wire.Codes;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** A player of the {@link Guild}, who checks that every request is answered once, in order. */
final class Trader implements AutoCloseable {
    private static final int ORDER = 10;

    final String name;

    /** The codes of those that have been read. */
    final List<Integer> notices = new ArrayList<>();

    /** Every one that it has been given. */
    final List<String> tokens = new ArrayList<>();

    private final Dialect dialect;
    private WireClient client;
    private int sent;
    private int answered;

    /** {@code orders} counts the player's requests that have taken effect, and {@code deals} those in the room. */
    record Answer(String version, int gold, int orders, int deals, int taxes, boolean rejoined) {
        /** The answer to a look that follows this one. */
        Answer next() {
            return new Answer(version, gold, orders + 1, deals + 1, taxes, rejoined);
        }

        Answer on(String otherVersion) {
            return new Answer(otherVersion, gold, orders, deals, taxes, rejoined);
        }
    }

    Trader(ServeProcess server, String name, Object... loginFields) {
        this(server, Dialect.JSON, name, loginFields);
    }

    Trader(ServeProcess server, Dialect dialect, String name, Object... loginFields) {
        this.name = name;
        this.dialect = dialect;
        logIn(server, loginFields);
    }

    private JsonNode logIn(ServeProcess server, Object... fields) {
        client = dialect.connect(server.port());
        JsonNode reply = client.login(
                name,
                Stream.concat(Stream.of("resume", true), Stream.of(fields)).toArray());
        assertThat(reply.get("retCode").asInt()).as("%s", reply).isZero();
        tokens.add(reply.get("token").asText());
        return reply;
    }

    void resume(ServeProcess server) {
        client.close();
        assertThat(logIn(server, "token", tokens.get(tokens.size() - 1))
                        .get("resumed")
                        .asBoolean())
                .isTrue();
    }

    void logOut() {
        client.call(1, "loginOrOut", 2);
    }

    /** An order is the name of a player to pay, or one of the guild's troubles. */
    void send(String order) {
        client.send(ORDER, "n", sent++, "text", order);
    }

    Answer call(String order) {
        send(order);
        return answer();
    }

    Answer look() {
        return call("");
    }

    Answer answer() {
        JsonNode frame = nextReply();
        assertThat(frame.get("retCode").asInt()).as("%s", frame).isZero();
        assertThat(frame.get("n").asInt()).isEqualTo(answered++);
        Scanner text = new Scanner(frame.get("text").asText());
        return new Answer(
                text.next(), text.nextInt(), text.nextInt(), text.nextInt(), text.nextInt(), text.nextBoolean());
    }

    void expectSkipped() {
        expectError(Codes.GAME_STOPPED);
    }

    void expectError(Integer... anyOf) {
        JsonNode frame = nextReply();
        assertThat(frame.get("retCode").asInt()).as("%s", frame).isIn(List.of(anyOf));
        answered++;
    }

    /** Reads on until this notice has come, with no answer before it. */
    void awaitNotice(int code) {
        while (!notices.contains(code)) {
            assertThat(next().get("pid").asInt()).isEqualTo(-1);
        }
        notices.clear();
    }

    private JsonNode nextReply() {
        JsonNode frame = next();
        while (frame.get("pid").asInt() != ORDER) {
            frame = next();
        }
        return frame;
    }

    private JsonNode next() {
        JsonNode frame = client.next();
        if (frame.get("pid").asInt() == -1) {
            notices.add(frame.get("retCode").asInt());
        }
        return frame;
    }

    /** Each pays the next, with many requests on their way, until the action has ended on another thread and after that. */
    static void tradeThrough(Runnable action, Trader... traders) {
        int inFlight = 20;
        int[] orders =
                Stream.of(traders).mapToInt(trader -> trader.look().orders()).toArray();
        CompletableFuture<Void> acting = CompletableFuture.runAsync(action, task -> new Thread(task).start());
        for (boolean last = false; !last; ) {
            last = acting.isDone();
            for (int i = 0; i < inFlight * traders.length; i++) {
                traders[i % traders.length].send(traders[(i + 1) % traders.length].name);
            }
            for (int i = 0; i < inFlight * traders.length; i++) {
                assertThat(traders[i % traders.length].answer().orders()).isEqualTo(++orders[i % traders.length]);
            }
        }
        acting.join();
        assertGoldIsConserved(List.of(traders));
        assertThat(traders).allSatisfy(trader -> assertThat(trader.notices).doesNotContain(Codes.GAME_RESTARTED));
    }

    static void assertGoldIsConserved(List<Trader> everyone) {
        List<Answer> answers = everyone.stream().map(Trader::look).toList();
        assertThat(answers.get(0).taxes()).isPositive();
        assertThat(answers.stream().mapToInt(Answer::gold).sum()
                        + answers.get(0).taxes())
                .isEqualTo(Guild.START_GOLD * everyone.size());
    }

    @Override
    public void close() {
        client.close();
    }
}
