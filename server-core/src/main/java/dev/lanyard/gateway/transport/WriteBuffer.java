package dev.lanyard.gateway.transport;

import static dev.lanyard.gateway.limits.MemoryBudget.sizeOf;

import dev.lanyard.gateway.limits.MemoryBudget;
import dev.lanyard.gateway.limits.Totals;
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
    private @Nullable DelayLine delayLine;

    private @Nullable Runnable atMark;
    private long bytesBeforeMark;
    private int writing;
    private int writingMemory;
    private long delayLineMemory;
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

    void impair(Impairment impairment) {
        if (delayLine == null && !impairment.isNone()) {
            delayLine = new DelayLine(channel, clock, this::flush);
        }
        if (delayLine != null) {
            delayLine.impair(impairment);
        }
    }

    void flush() {
        if (delayLine != null && delayLine.isSpent()) {
            delayLine = null;
        }
        for (ByteBuf chunk; delayLine != null && (chunk = takeChunk()) != null; ) {
            delayLine.add(chunk);
        }
        for (ByteBuf chunk; writing == 0 && (chunk = delayLine == null ? takeChunk() : delayLine.poll()) != null; ) {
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
        countDelayLine();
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
        if (delayLine != null) {
            count(-delayLine.discard());
            delayLine = null;
        }
        countDelayLine();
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
        return delayLine == null ? 0 : delayLine.stalledNanos(now);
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

    private void countDelayLine() {
        long retained = delayLine == null ? 0 : delayLine.retainedBytes();
        memory.add(retained - delayLineMemory);
        delayLineMemory = retained;
    }

    private void count(int change) {
        bytes += change;
        totals.bufferedBytes += change;
    }
}
