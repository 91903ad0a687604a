package dev.lanyard.engine.journal;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.lanyard.api.Pending;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.state.Json;
import dev.lanyard.engine.state.StateCodec;
import dev.lanyard.engine.world.Event;
import dev.lanyard.engine.world.Snapshot;
import dev.lanyard.wire.Codes;
import java.util.Arrays;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One thing in a recorded segment. */
@SuppressWarnings("ArrayRecordComponent") // Only outputs are compared, and they say how.
public interface Entry {
    /** An event. */
    interface Cause extends Entry {}

    /** It may lie among an event's output, and is no part of it. */
    interface Aside extends Entry {}

    /**
     * The world at the start of a segment.
     *
     * @param reloaded whether it has just been carried into new code, so that its players are yet to get their views again
     * @param tasks the unfinished ones, by their numbers
     * @param rewoundTo the position of the moment that the game has just been put back to, if it has
     */
    record Checkpoint(
            Snapshot snapshot,
            boolean reloaded,

            @JsonSetter(nulls = Nulls.AS_EMPTY) @JsonInclude(JsonInclude.Include.NON_EMPTY)
            Map<Long, Unfinished> tasks,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            Long rewoundTo)
            implements Entry {
        public Checkpoint(Snapshot snapshot, boolean reloaded) {
            this(snapshot, reloaded, Map.of(), null);
        }
    }

    /** A background task that has begun, or an event that waits for saves. */
    record Unfinished(String type, Json value, boolean awaitsSaves) {
        public static Unfinished of(Object work, boolean awaitsSaves, StateCodec states) {
            return new Unfinished(work.getClass().getName(), states.write(work).value(), awaitsSaves);
        }
    }

    /**
     * What a character had as they joined or left, or just before or after their save was changed. For one who is not in the
     * world at a moment, the first of these after it, and the last before, say what they had then.
     *
     * @param data null if there was no such save
     */
    record SaveWas(
            String player,
            String character,
            @Nullable String data,
            @Nullable String shape) implements Aside {}

    /** The game time of what follows, and the time of day then, in milliseconds since the epoch. */
    record Time(long now, long epochMillis) implements Entry {}

    /** {@code call} is 0 if it was not one. */
    record Request(int call, long player, int id, byte[] body) implements Cause {}

    /** The running request was left open, to be answered later. */
    record PutOff() implements Aside {}

    /** A request that was put off is being answered. If that is a refusal, it is the next entry. */
    record LateAnswer(Pending request) implements Aside {}

    /** The earliest tick or timer ran. */
    record Due() implements Cause {}

    record Other(Event event) implements Cause {}

    /** The next of a gateway's requests has been taken, whether or not it reaches the world. */
    record Taken() implements Aside {}

    /** The game process's own answer to a request that did not reach the world. */
    record SessionOutput(long session, Frame frame) implements Aside {}

    /** The game process ended during the event before, so some of that event's output may be missing. */
    record CutShort() implements Entry {}

    /** One of the game's methods threw, or sent a message that could not be encoded. */
    record Failure(String text) implements Aside {}

    /** One of the game process's own records, which no recording has. */
    record Private(byte[] bytes) implements Aside {}

    /**
     * Something that the event before it sent: a message, or with a code other than 0 an error or a kick, whose body
     * is its reason.
     *
     * @param players null for everyone
     */
    record Output(long @Nullable [] players, String type, int id, int code, byte[] body) implements Entry {
        /** Why a request has no handler is in Lanyard's words, which differ between versions, and not the game's. */
        public boolean sameAs(Output other) {
            return id == other.id
                    && code == other.code
                    && Arrays.equals(players, other.players)
                    && (code == Codes.UNKNOWN_ID || Arrays.equals(body, other.body));
        }
    }
}
