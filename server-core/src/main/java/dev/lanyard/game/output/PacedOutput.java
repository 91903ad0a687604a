package dev.lanyard.game.output;

import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.wire.Wire;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;

/**
 * Sends large views and room lists as fast as each client reads them. A gateway buffers a copy for each recipient and
 * disconnects those who pass its limits, whereas here all recipients share one. Whatever follows such a frame to the
 * same session waits behind it. It belongs to the main loop.
 */
final class PacedOutput {
    /** A session is sent about this much at a time, and more when its gateway says that it has gone. */
    private static final int SLICE_BYTES = 256 << 10;

    /** The slices of all sessions together. It is well within a gateway's buffers, and Redis's for a subscriber. */
    static final int WINDOW_BYTES = 16 << 20;

    /** Slices of which none goes for this long stop counting, so that clients who read nothing hold up nobody. */
    static final long STALL_NANOS = TimeUnit.SECONDS.toNanos(1);

    /** A client that is this far behind is left to its gateway's limits. */
    static final long MAX_SESSION_BYTES = 4L * Wire.MAX_VIEW_BYTES;

    /** A socket's own buffer takes a smaller view at once. A long list is many messages of a few KB. */
    private static final int LARGE_VIEW_BYTES = 64 << 10;

    private static final int LARGE_LIST_BYTES = 2 << 10;

    /** About what a waiting frame costs beside its body, and then for each recipient. */
    private static final int FRAME_OVERHEAD = 64;

    private static final int RECIPIENT_OVERHEAD = 8;

    private final long maxBytes;
    private final Consumer<GatewayLink> afterWrite;
    private final LongSupplier outputs;
    private final Map<Long, Queue> queues = new LinkedHashMap<>();

    /** Those that wait only for room in the window, longest first. */
    private final Set<Queue> ready = new LinkedHashSet<>();

    /** The sizes of the slices that count against the window. */
    private final Map<Queue, Integer> slices = new HashMap<>();

    private long windowBytes;
    private long heldBytes;
    private boolean progressed;
    private long progressedAt;

    private static final class Held {
        final Frame frame;
        final long number;
        int recipients;

        Held(Frame frame, long number) {
            this.number = number;
            this.frame = frame;
        }
    }

    private static final class Queue {
        final long[] session;
        final GatewayLink link;
        final Deque<Held> frames = new ArrayDeque<>();
        long bytes;

        Queue(long session, GatewayLink link) {
            this.session = new long[] {session};
            this.link = link;
        }
    }

    /**
     * Starts with nothing waiting.
     *
     * @param maxBytes the most that may wait here; past it, the oldest goes to its gateway unpaced
     * @param afterWrite is given each lane that a frame has been put into
     * @param outputs the number of the output that is being sent, by which a recovery finds what was held here
     */
    PacedOutput(long maxBytes, Consumer<GatewayLink> afterWrite, LongSupplier outputs) {
        this.outputs = outputs;
        this.maxBytes = maxBytes;
        this.afterWrite = afterWrite;
    }

    boolean isIdle() {
        return queues.isEmpty();
    }

    /** How long {@link #advance} can wait if no gateway says anything. */
    long nanosUntilDue() {
        return ready.isEmpty() ? Long.MAX_VALUE : STALL_NANOS;
    }

    /** Whether this frame has to go through {@link #hold}. */
    boolean concerns(Frame frame) {
        return !isIdle() || isLarge(frame);
    }

    private static boolean isLarge(Frame frame) {
        return frame.id() == Wire.VIEW
                ? frame.body().length >= LARGE_VIEW_BYTES
                : frame.id() == Wire.ROOM_LIST && frame.body().length >= LARGE_LIST_BYTES;
    }

    /** Takes the frame for those who have to wait for it, and returns the others. */
    long[] hold(long[] sessions, LongFunction<GatewayLink> linkOf, Frame frame) {
        Held held = new Held(frame, outputs.getAsLong());
        long[] others = new long[sessions.length];
        int count = 0;
        for (long session : sessions) {
            if (!hold(session, linkOf.apply(session), held)) {
                others[count++] = session;
            }
        }
        while (heldBytes > maxBytes) {
            release(queues.keySet().iterator().next());
        }
        return Arrays.copyOf(others, count);
    }

    private boolean hold(long session, GatewayLink link, Held held) {
        Queue queue = queues.get(session);
        if (queue == null && isLarge(held.frame) && link.isOpen()) {
            queue = new Queue(session, link);
            queues.put(session, queue);
            ready.add(queue);
        } else if (queue == null || (queue.frames.isEmpty() && !isLarge(held.frame))) {
            return false;
        } else if (queue.bytes > MAX_SESSION_BYTES) {
            release(session);
            return false;
        }
        if (queue.frames.isEmpty()) {
            link.next().holding(session, held.number);
        }
        queue.frames.add(held);
        queue.bytes += held.frame.body().length;
        heldBytes += RECIPIENT_OVERHEAD + (held.recipients++ == 0 ? FRAME_OVERHEAD + held.frame.body().length : 0);
        return true;
    }

    /** The session's gateway has sent its last slice on. */
    void drained(long session) {
        Queue queue = queues.get(session);
        if (queue != null) {
            closeSlice(queue);
            progressed = true;
            if (queue.frames.isEmpty()) {
                queues.remove(session);
            } else {
                ready.add(queue);
            }
        }
    }

    /** Puts as many slices into their lanes as the window has room for. */
    void advance(long nanos) {
        if (progressed || ready.isEmpty() || windowBytes < WINDOW_BYTES) {
            progressed = false;
            progressedAt = nanos;
        } else if (nanos - progressedAt >= STALL_NANOS) {
            slices.clear();
            windowBytes = 0;
            progressedAt = nanos;
        }
        while (windowBytes < WINDOW_BYTES && !ready.isEmpty()) {
            Queue queue = ready.iterator().next();
            ready.remove(queue);
            int bytes = 0;
            while (bytes < SLICE_BYTES && !queue.frames.isEmpty()) {
                bytes += writeNext(queue);
            }
            queue.link.next().mark(queue.session[0]);
            slices.put(queue, bytes);
            windowBytes += bytes;
        }
    }

    /** Puts all that waits for a session into its lane now. */
    void release(long session) {
        Queue queue = queues.remove(session);
        if (queue != null) {
            ready.remove(queue);
            closeSlice(queue);
            while (!queue.frames.isEmpty()) {
                writeNext(queue);
            }
        }
    }

    /** Does that for all of a lane's sessions. */
    void release(GatewayLink link) {
        List<Queue> own = queues.values().stream()
                .filter(queue -> queue.link.equals(link))
                .toList();
        own.forEach(queue -> release(queue.session[0]));
    }

    private void closeSlice(Queue queue) {
        Integer bytes = slices.remove(queue);
        windowBytes -= bytes == null ? 0 : bytes;
    }

    private int writeNext(Queue queue) {
        Held held = queue.frames.remove();
        int bytes = held.frame.body().length;
        queue.bytes -= bytes;
        heldBytes -= RECIPIENT_OVERHEAD + (--held.recipients == 0 ? FRAME_OVERHEAD + bytes : 0);
        if (queue.link.isOpen()) {
            queue.link.send(queue.session, held.frame);
            Held next = queue.frames.peek();
            queue.link.next().holding(queue.session[0], next == null ? -1 : next.number);
            afterWrite.accept(queue.link);
        }
        return bytes;
    }
}
