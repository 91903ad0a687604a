package dev.lanyard.gateway.relay;

import static java.util.Objects.requireNonNull;

import dev.lanyard.gateway.connector.GameLink;
import dev.lanyard.gateway.session.Session;
import io.netty.buffer.ByteBuf;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The requests that the game has been sent and has not acknowledged, oldest first. Its size is the link's flow control,
 * and its contents are sent again if the link ends and the same world comes back.
 */
final class RequestWindow {
    private static final int MAX_REQUESTS = 8192;
    private static final int MAX_BYTES = 4 << 20;

    /** With slow handlers, this is how many of one player's requests can stand ahead of another's. */
    private static final int MAX_PER_SESSION = 64;

    private final @Nullable Session[] sessions = new Session[MAX_REQUESTS];
    /** A connection that logs in again keeps its {@link Session}, under another id. */
    private final long[] sessionIds = new long[MAX_REQUESTS];

    private final int[] ids = new int[MAX_REQUESTS];
    private final int[] lengths = new int[MAX_REQUESTS];
    private final ByteQueue bodies = new ByteQueue(MAX_BYTES);
    private int oldest;
    private int size;
    private long removed;

    boolean isFull() {
        return size == MAX_REQUESTS || bodies.size() >= MAX_BYTES;
    }

    boolean hasRoomFor(Session session) {
        return !isFull() && session.inFlight() < MAX_PER_SESSION;
    }

    int size() {
        return size;
    }

    /** How many requests have ever left, which is the number of the oldest one that is here. */
    long removed() {
        return removed;
    }

    void add(Session session, int id, ByteBuf source, int index, int length) {
        int slot = (oldest + size++) % MAX_REQUESTS;
        sessions[slot] = session;
        sessionIds[slot] = session.id();
        ids[slot] = id;
        lengths[slot] = length;
        bodies.add(source, index, length);
        session.countInFlight(1);
    }

    /** Takes out the oldest requests, and tells the visitor each one's session and message id. */
    void remove(int count, ObjIntConsumer<Session> visitor) {
        for (int left = count; left > 0; left--) {
            Session session = requireNonNull(sessions[oldest], "the game acknowledged more than it was sent");
            int id = ids[oldest];
            sessions[oldest] = null;
            bodies.remove(lengths[oldest]);
            oldest = (oldest + 1) % MAX_REQUESTS;
            size--;
            removed++;
            session.countInFlight(-1);
            visitor.accept(session, id);
        }
    }

    /** Call it at intervals. */
    void trim() {
        bodies.trim();
    }

    void resend(GameLink game) {
        for (int i = 0, offset = 0; i < size; i++) {
            int slot = (oldest + i) % MAX_REQUESTS;
            game.next().request(sessionIds[slot], ids[slot], bodies.get(offset, lengths[slot]), 0, lengths[slot]);
            offset += lengths[slot];
        }
    }
}
