package dev.lanyard.gateway;

import dev.lanyard.protocol.Frame;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Setting;
import dev.lanyard.wire.Wire;
import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/** One client's frames that cannot go to the game yet, in order. */
final class Inbox {
    /** Roughly what a held frame costs besides its body. */
    private static final int OVERHEAD_BYTES = 48;

    /** A few logins and logouts of ordinary size get in past the limits, so that a full inbox never loses one. */
    private static final int SPARE_LOGINS = 4;

    private static final int ORDINARY_LOGIN_BYTES = 2048;

    private final Limits limits;
    private final Totals totals;
    private final Deque<Frame> frames = new ArrayDeque<>(1);
    private long bytes;
    private int requests;

    Inbox(Limits limits, Totals totals) {
        this.limits = limits;
        this.totals = totals;
    }

    /** The setting that leaves no room for this frame, if one does. */
    @Nullable
    Setting<Integer> limitAgainst(int id, int length) {
        if (id == Wire.LOGIN && length <= ORDINARY_LOGIN_BYTES && frames.size() - requests < SPARE_LOGINS) {
            return null;
        }
        if (frames.size() >= limits.heldMessages()) {
            return Keys.HELD_MESSAGES;
        }
        boolean fits = bytes + length <= limits.heldBytesPerPlayer() && totals.heldBytes + length <= limits.heldBytes();
        return fits ? null : Keys.HELD_MB;
    }

    void add(Frame frame) {
        frames.add(frame);
        count(frame, 1);
    }

    void putBack(Frame frame) {
        frames.addFirst(frame);
        count(frame, 1);
    }

    @Nullable
    Frame take() {
        Frame frame = frames.poll();
        if (frame != null) {
            count(frame, -1);
        }
        return frame;
    }

    boolean isEmpty() {
        return frames.isEmpty();
    }

    int requests() {
        return requests;
    }

    private void count(Frame frame, int sign) {
        int size = sign * (frame.body().length + OVERHEAD_BYTES);
        bytes += size;
        totals.heldBytes += size;
        if (frame.id() != Wire.LOGIN) {
            requests += sign;
            totals.heldRequests += sign;
        }
    }
}
