package dev.lanyard.gateway.netsim;

import dev.lanyard.admin.Conditions;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Future;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * One direction of a bad network: bytes come out as they went in, but late. They are kept in one buffer, so that many
 * small messages cost little more than their size. The owner bounds it, and calls it on the channel's event loop.
 */
public final class DelayLine {
    /** The shortest time after which Linux sends a lost segment again. */
    private static final long RETRANSMISSION_NANOS = TimeUnit.MILLISECONDS.toNanos(200);

    /** Under a cap, bytes leave in slices that each take this long. */
    private static final int SLICE_MILLIS = 10;

    /** How much unused bandwidth is saved up. It makes up for a timer that fires late. */
    private static final long BURST_NANOS = TimeUnit.MILLISECONDS.toNanos(2 * SLICE_MILLIS);

    private static final int MAX_SLICE_BYTES = 32 << 10;

    /** What a piece costs besides its bytes. */
    private static final int PIECE_BYTES = 32;

    private record Piece(long due, int length) {}

    private final Channel channel;
    private final LongSupplier clock;
    private final Runnable onDue;
    private final Deque<Piece> travelling = new ArrayDeque<>();
    private ByteBuf bytes = Unpooled.buffer(0);
    private int dueBytes;
    private Conditions conditions = Conditions.NONE;
    private long stallStart;
    private long stallEnd;
    private long busyUntil;
    private @Nullable Future<?> timer;
    private long timerDue;

    /**
     * Makes an empty line.
     *
     * @param onDue runs, as a task of its own, when {@link #poll} is worth calling again
     */
    public DelayLine(Channel channel, LongSupplier clock, Runnable onDue) {
        this.channel = channel;
        this.clock = clock;
        this.onDue = onDue;
        stallEnd = clock.getAsLong();
        busyUntil = stallEnd;
    }

    /** What is under way keeps its time of arrival, unless the conditions are lifted. */
    public void impair(Impairment impairment) {
        long now = clock.getAsLong();
        if (!isStalled(now)) {
            stallStart = now;
        }
        stallEnd = now + impairment.stallNanos();
        conditions = impairment.conditions();
        if (conditions.none()) {
            travelling.clear();
            dueBytes = size();
        }
        wakeAt(now, now);
    }

    /** Takes the bytes, and releases their buffer. */
    public void add(ByteBuf chunk) {
        long now = clock.getAsLong();
        arrive(now);
        travelling.add(new Piece(now + travelNanos(), chunk.readableBytes()));
        bytes.writeBytes(chunk);
        chunk.release();
    }

    private long travelNanos() {
        ThreadLocalRandom random = ThreadLocalRandom.current();
        long roundTrip = TimeUnit.MILLISECONDS.toNanos(conditions.delayMillis());
        long jitter = random.nextLong(TimeUnit.MILLISECONDS.toNanos(conditions.jitterMillis()) + 1);
        boolean lost = random.nextInt(100) < conditions.lossPercent();
        return (roundTrip + jitter) / 2 + (lost ? roundTrip + RETRANSMISSION_NANOS : 0);
    }

    /** A piece that is due waits for those in front of it, as on TCP. */
    private void arrive(long now) {
        while (!travelling.isEmpty() && travelling.element().due - now <= 0) {
            dueBytes += travelling.remove().length;
        }
    }

    /** The next bytes that have got through, for the caller to release. If there are none yet, it will call back. */
    public @Nullable ByteBuf poll() {
        long now = clock.getAsLong();
        arrive(now);
        if (isStalled(now)) {
            wakeAt(stallEnd, now);
            return null;
        }
        if (dueBytes == 0) {
            if (!travelling.isEmpty()) {
                wakeAt(travelling.element().due, now);
            }
            return null;
        }
        int length = Math.min(dueBytes, MAX_SLICE_BYTES);
        int kbps = conditions.kbps();
        if (kbps > 0) {
            // A kilobit a second is a bit a millisecond.
            length = Math.min(length, kbps * SLICE_MILLIS / Byte.SIZE);
            long start = now - Math.min(now - busyUntil, BURST_NANOS);
            long end = start + TimeUnit.MILLISECONDS.toNanos((long) length * Byte.SIZE) / kbps;
            if (end - now > 0) {
                wakeAt(end, now);
                return null;
            }
            busyUntil = end;
        }
        return take(length);
    }

    private ByteBuf take(int length) {
        ByteBuf slice = channel.alloc().ioBuffer(length).writeBytes(bytes, length);
        dueBytes -= length;
        bytes = size() < bytes.capacity() / 4 ? bytes.copy() : bytes.discardSomeReadBytes();
        return slice;
    }

    private void wakeAt(long due, long now) {
        if (timer == null || due - timerDue < 0) {
            cancelTimer();
            timerDue = due;
            timer = channel.eventLoop().schedule(this::wake, due - now, TimeUnit.NANOSECONDS);
        }
    }

    private void wake() {
        timer = null;
        onDue.run();
    }

    private void cancelTimer() {
        if (timer != null) {
            timer.cancel(false);
            timer = null;
        }
    }

    public int size() {
        return bytes.readableBytes();
    }

    /** The memory that it holds. */
    public long retainedBytes() {
        return bytes.capacity() + (long) PIECE_BYTES * travelling.size();
    }

    /** How many separate writes are not yet due. */
    int pieces() {
        return travelling.size();
    }

    /** For how long a stall has been going on, if it is holding something up. */
    public long stalledNanos(long now) {
        return size() > 0 && isStalled(now) ? now - stallStart : 0;
    }

    private boolean isStalled(long now) {
        return stallEnd - now > 0;
    }

    /** Whether it is empty and delays nothing any more, so that its owner can do without it. */
    public boolean isSpent() {
        return size() == 0 && conditions.none() && !isStalled(clock.getAsLong());
    }

    /** Drops everything, and returns how many bytes that was. */
    public int discard() {
        int dropped = size();
        cancelTimer();
        travelling.clear();
        bytes = Unpooled.buffer(0);
        dueBytes = 0;
        return dropped;
    }
}
