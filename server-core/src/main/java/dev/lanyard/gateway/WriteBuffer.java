package dev.lanyard.gateway;

import static dev.lanyard.gateway.MemoryBudget.sizeOf;

import dev.lanyard.gateway.netsim.DelayLine;
import dev.lanyard.gateway.netsim.Impairment;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelFutureListener;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * What waits for one client. Netty is handed one chunk at a time, and the next when that has gone, so the count of
 * waiting bytes is exact, many small messages share one allocation, and a slow reader's progress shows.
 */
final class WriteBuffer {
    private static final int FIRST_CHUNK_BYTES = 1024;
    private static final int CHUNK_BYTES = 32 << 10;

    private final Channel channel;
    private final MemoryBudget.Account memory;
    private final Totals totals;
    private final LongSupplier clock;
    private final Deque<ByteBuf> chunks = new ArrayDeque<>(2);
    private final ChannelFutureListener whenWritten = this::written;
    private @Nullable Runnable whenEmpty;
    /** What everything goes through while the client has a bad network. Its bytes count as waiting. */
    private @Nullable DelayLine detour;

    private @Nullable Runnable atMark;
    private long bytesBeforeMark;
    private int writing;
    private int writingMemory;
    private long detourMemory;
    private long bytes;
    private long peak;
    private long lastProgress;

    WriteBuffer(Channel channel, MemoryBudget.Account memory, Totals totals, LongSupplier clock) {
        this.channel = channel;
        this.memory = memory;
        this.totals = totals;
        this.clock = clock;
    }

    /** The buffer into which the caller must now write exactly this many bytes. */
    ByteBuf append(int length) {
        ByteBuf last = chunks.peekLast();
        if (last == null || last.readableBytes() + length > CHUNK_BYTES) {
            last = channel.alloc().ioBuffer(Math.max(length, chunks.isEmpty() ? FIRST_CHUNK_BYTES : CHUNK_BYTES));
            chunks.add(last);
            memory.add(sizeOf(last));
        } else if (last.writableBytes() < length) {
            int before = sizeOf(last);
            memory.add(sizeOf(last.ensureWritable(length)) - before);
        }
        count(length);
        return last;
    }

    void follow(Impairment impairment) {
        if (detour == null && !impairment.isFair()) {
            detour = new DelayLine(channel, clock, this::flush);
        }
        if (detour != null) {
            detour.follow(impairment);
        }
    }

    void flush() {
        if (detour != null && detour.isSpent()) {
            detour = null;
        }
        for (ByteBuf chunk; detour != null && (chunk = takeChunk()) != null; ) {
            detour.add(chunk);
        }
        for (ByteBuf chunk; writing == 0 && (chunk = detour == null ? takeChunk() : detour.poll()) != null; ) {
            writing = chunk.readableBytes();
            writingMemory = sizeOf(chunk);
            memory.add(writingMemory);
            ChannelFuture write = channel.writeAndFlush(chunk);
            if (write.isDone()) {
                finish(write);
            } else {
                lastProgress = clock.getAsLong();
                write.addListener(whenWritten);
            }
        }
        countDetour();
        peak = Math.max(peak, bytes);
        if (bytes == 0 && whenEmpty != null) {
            Runnable action = whenEmpty;
            whenEmpty = null;
            action.run();
        }
    }

    /** Sends everything, then runs the action. */
    void drain(Runnable action) {
        whenEmpty = action;
        flush();
    }

    /** Runs the action when all that waits now has gone, whatever is added meanwhile. */
    void mark(Runnable action) {
        passMark();
        atMark = action;
        bytesBeforeMark = bytes;
        if (bytes == 0) {
            passMark();
        }
    }

    /** Runs the action that waits for its mark, if there is one. */
    void passMark() {
        Runnable action = atMark;
        atMark = null;
        if (action != null) {
            action.run();
        }
    }

    /** Drops what Netty has not been given. */
    void discard() {
        if (detour != null) {
            count(-detour.discard());
            detour = null;
        }
        countDetour();
        for (ByteBuf chunk; (chunk = takeChunk()) != null; chunk.release()) {
            count(-chunk.readableBytes());
        }
    }

    long bytes() {
        return bytes;
    }

    long peak() {
        return peak;
    }

    /** For how long the client has taken nothing although there was something. */
    long stalledNanos(long now) {
        if (writing > 0) {
            return now - lastProgress;
        }
        return detour == null ? 0 : detour.stalledNanos(now);
    }

    private void written(ChannelFuture write) {
        finish(write);
        flush();
    }

    private void finish(ChannelFuture write) {
        count(-writing);
        memory.add(-writingMemory);
        bytesBeforeMark -= writing;
        writing = 0;
        if (bytesBeforeMark <= 0) {
            passMark();
        }
        if (!write.isSuccess()) {
            discard();
            channel.pipeline().fireExceptionCaught(write.cause());
        }
    }

    private @Nullable ByteBuf takeChunk() {
        ByteBuf chunk = chunks.poll();
        if (chunk != null) {
            memory.add(-sizeOf(chunk));
        }
        return chunk;
    }

    private void countDetour() {
        long retained = detour == null ? 0 : detour.retainedBytes();
        memory.add(retained - detourMemory);
        detourMemory = retained;
    }

    private void count(int change) {
        bytes += change;
        totals.bufferedBytes += change;
    }
}
