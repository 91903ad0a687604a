package dev.lanyard.soak;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.fixtures.gym.Gym;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.WireClient;
import dev.lanyard.soak.CallCounts.Count;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import java.io.UncheckedIOException;
import java.net.SocketTimeoutException;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** One player's client. Every request is a call, so each answer is matched with its own request, and only once. */
final class Caller implements AutoCloseable {
    private static final int FIRST_CALL = -1000;

    private final int port;
    private final boolean resumes;
    private final CallCounts counts;
    private final Set<Integer> open = new HashSet<>();
    private final Set<Integer> orphans = new HashSet<>();
    private WireClient client;
    private String name;
    private String token = "";
    private int nextCall = FIRST_CALL;
    private long lastSent;
    private long lastAnswered;
    private long lifts;
    private int edition;
    private int showeredBytes;

    Caller(int port, String name, boolean resumes, CallCounts counts) {
        this.port = port;
        this.name = name;
        this.resumes = resumes;
        this.counts = counts;
    }

    /** Connects, and resumes if there is a place to go back to. An earlier socket stays open until then. */
    void logIn(Dialect dialect) {
        boolean resuming = !token.isEmpty();
        try (WireClient earlier = client) {
            orphanOpenCalls();
            client = dialect.connect(port);
            JsonNode reply = client.login(name, "resume", resumes, "token", token, "sync", true);
            assertThat(reply.path("retCode").asInt(-1))
                    .as("%s: %s", name, reply)
                    .isZero();
            assertThat(reply.path("resumed").asBoolean())
                    .as("%s: %s", name, reply)
                    .isEqualTo(resuming);
            token = resumes ? reply.get("token").asText() : "";
        }
        counts.add(resuming ? Count.RESUMES : Count.LOGINS, 1);
    }

    void logOut() {
        settle();
        client.send(Wire.LOGIN, "loginOrOut", 2);
        assertThat(readUntil(frame -> frame.get("pid").asInt() == Wire.LOGIN)
                        .get("retCode")
                        .asInt())
                .as("the logout of %s", name)
                .isZero();
        token = "";
    }

    /** Loses the connection, and with it the answers to the open calls. */
    void drop() {
        client.reset();
        orphanOpenCalls();
    }

    private void orphanOpenCalls() {
        counts.add(Count.ORPHANED, open.size());
        orphans.addAll(open);
        open.clear();
    }

    /** The next login is a newcomer's. */
    void become(String newcomer) {
        name = newcomer;
        lifts = 0;
        lastAnswered = lastSent;
    }

    void lift(boolean save) {
        call(Gym.LIFT, Map.of("number", ++lastSent, "save", save));
    }

    void call(int id, Map<String, Object> fields) {
        Map<String, Object> request = new HashMap<>(fields);
        request.put("pid", id);
        open.add(nextCall);
        counts.add(Count.SENT, 1);
        client.send(nextCall--, "request", request);
    }

    /** Takes what has arrived. The gateway has then read all that was sent, whatever the game is doing. */
    void heartbeat() {
        client.send(Wire.HEARTBEAT);
        readUntil(frame -> frame.get("pid").asInt() == Wire.HEARTBEAT);
    }

    /** Waits for the answer to every open call. */
    void settle() {
        if (!open.isEmpty()) {
            readUntil(frame -> open.isEmpty());
        }
    }

    /** Like {@link #settle}, or false if the server ends the connection first. */
    boolean settleUnlessCut() {
        try {
            settle();
            return true;
        } catch (UncheckedIOException e) {
            if (e.getCause() instanceof SocketTimeoutException) {
                throw e;
            }
            return false;
        }
    }

    /** The edition of the game's code that last replied. */
    int edition() {
        return edition;
    }

    /** How much of a shower has come since the last look. */
    int takeShoweredKilobytes() {
        int kilobytes = showeredBytes >> 10;
        showeredBytes = 0;
        return kilobytes;
    }

    private JsonNode readUntil(Predicate<JsonNode> last) {
        return client.next(frame -> {
            take(frame);
            return last.test(frame);
        });
    }

    private void take(JsonNode frame) {
        int id = frame.get("pid").asInt();
        if (id <= FIRST_CALL) {
            answered(id, frame);
        } else if (id == Gym.STORED) {

            counts.add(Count.SAVES, 1);
        } else if (id == Gym.LIFT) {
            // Exactly one more, unless lifts since the last reply were refused, or lost their connection and may have
            // run.
            long number = frame.get("number").asLong();
            assertThat(frame.get("lifts").asLong())
                    .as("the lifts of %s, of which none may be lost or counted twice", name)
                    .isBetween(lifts + 1, lifts + number - lastAnswered);
            lifts = frame.get("lifts").asLong();
            lastAnswered = number;
            edition = frame.get("edition").asInt();
        } else if (id == Gym.SHOWER) {
            showeredBytes += frame.get("drops").asText().length();
        } else if (id == Wire.NOTICE) {
            assertThat(frame.get("retCode").asInt())
                    .as("%s: %s", name, frame)
                    .isIn(Codes.GAME_PAUSED, Codes.GAME_RESUMED);
            counts.add(Count.PAUSE_NOTICES, 1);
        }
    }

    private void answered(int call, JsonNode frame) {
        if (orphans.remove(call)) {
            counts.add(Count.ORPHANED, -1);
        } else if (!open.remove(call)) {
            throw new AssertionError(name + " got an answer to no open call: " + frame);
        }
        Count outcome = switch (frame.get("retCode").asInt()) {
            case Codes.OK -> Count.HANDLED;

            case Codes.BUSY -> {
                assertThat(frame.get("reason").asText()).containsPattern("not keeping up.*limits\\.(held|wait)");
                yield Count.REFUSED;
            }
            default -> throw new AssertionError(name + " got an unexpected answer: " + frame);
        };
        counts.add(outcome, 1);
    }

    @Override
    public void close() {
        if (client != null) {
            client.close();
        }
    }
}
