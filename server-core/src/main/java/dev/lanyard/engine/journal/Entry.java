package dev.lanyard.engine.journal;

import dev.lanyard.api.Pending;
import dev.lanyard.engine.world.Event;
import dev.lanyard.engine.world.Snapshot;
import dev.lanyard.wire.Codes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One thing in a recorded segment. */
@SuppressWarnings("ArrayRecordComponent") // Only outputs are compared, and they say how.
public interface Entry {
    /** Always first. The world is the same as at the end of the segment before, if the file has one. */
    record Checkpoint(Snapshot snapshot) implements Entry {}

    /** The game time of what follows, and the time of day then, in milliseconds since the epoch. */
    record Time(long now, long epochMillis) implements Entry {}

    /** {@code call} is 0 if it was not one. */
    record Request(int call, long player, int id, byte[] body) implements Entry {}

    /** The running request was left open, to be answered later. */
    record PutOff() implements Entry {}

    /** A request that was put off is being answered. If that is a refusal, it is the next entry. */
    record LateAnswer(Pending request) implements Entry {}

    /** The earliest tick or timer ran. */
    record Due() implements Entry {}

    record Other(Event event) implements Entry {}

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
