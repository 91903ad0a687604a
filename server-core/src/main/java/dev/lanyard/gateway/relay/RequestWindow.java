package dev.lanyard.gateway.relay;

import static java.util.Objects.requireNonNull;

import dev.lanyard.gateway.session.Session;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * The requests that the game has been sent and has not acknowledged, oldest first. Its size is the link's flow control,
 * and its contents say who gets error 9005 if the game dies.
 */
final class RequestWindow {
    private static final int MAX_REQUESTS = 8192;
    private static final int MAX_BYTES = 4 << 20;

    /** With slow handlers, this is how many of one player's requests can stand ahead of another's. */
    private static final int MAX_PER_SESSION = 64;

    private final @Nullable Session[] sessions = new Session[MAX_REQUESTS];
    private final int[] ids = new int[MAX_REQUESTS];
    private final int[] lengths = new int[MAX_REQUESTS];
    private int oldest;
    private int size;
    private long bytes;

    boolean isFull() {
        return size == MAX_REQUESTS || bytes >= MAX_BYTES;
    }

    boolean hasRoomFor(Session session) {
        return !isFull() && session.inFlight() < MAX_PER_SESSION;
    }

    int size() {
        return size;
    }

    void add(Session session, int id, int length) {
        int slot = (oldest + size++) % MAX_REQUESTS;
        sessions[slot] = session;
        ids[slot] = id;
        lengths[slot] = length;
        bytes += length;
        session.countInFlight(1);
    }

    /** Takes out the oldest requests, and tells the visitor each one's session and message id. */
    void remove(int count, ObjIntConsumer<Session> visitor) {
        for (int left = count; left > 0; left--) {
            Session session = requireNonNull(sessions[oldest], "the game acknowledged more than it was sent");
            int id = ids[oldest];
            sessions[oldest] = null;
            bytes -= lengths[oldest];
            oldest = (oldest + 1) % MAX_REQUESTS;
            size--;
            session.countInFlight(-1);
            visitor.accept(session, id);
        }
    }
}
