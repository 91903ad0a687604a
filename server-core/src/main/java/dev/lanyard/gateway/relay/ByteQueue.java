package dev.lanyard.gateway.relay;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;

/** Bytes, first in and first out, in a ring outside the heap that grows as needed. */
final class ByteQueue {
    private static final int LEAST_BYTES = 4096;

    /** With cleaners and no leak detection, since the last ring is never released. */
    private static final ByteBufAllocator RINGS = new UnpooledByteBufAllocator(true, true, false);

    private final int usualMost;
    private ByteBuf ring = RINGS.directBuffer(LEAST_BYTES);
    private int oldest;
    private int size;

    /** The most that it has held since the last {@link #trim}. */
    private int peak;

    /** Beyond {@code usualMost}, it grows no more than it has to. */
    ByteQueue(int usualMost) {
        this.usualMost = usualMost;
    }

    int size() {
        return size;
    }

    void add(ByteBuf source, int index, int length) {
        if (size + length > ring.capacity()) {
            resize(Math.max(size + length, Math.min(2 * ring.capacity(), usualMost)));
        }
        int start = wrap(oldest + size);
        int first = Math.min(length, ring.capacity() - start);
        source.getBytes(index, ring, start, first);
        if (first < length) {
            source.getBytes(index + first, ring, 0, length - first);
        }
        size += length;
        peak = Math.max(peak, size);
    }

    /** Gives back the memory of a burst that was over by the last call. */
    void trim() {
        if (ring.capacity() > LEAST_BYTES && peak < ring.capacity() / 4) {
            resize(Math.max(LEAST_BYTES, 2 * peak));
        }
        peak = size;
    }

    void remove(int length) {
        size -= length;
        oldest = wrap(oldest + length);
    }

    /** A copy of some of the bytes; the offset counts from the oldest. */
    ByteBuf get(int offset, int length) {
        return copy(offset, length, Unpooled.buffer(length));
    }

    private void resize(int capacity) {
        ByteBuf next = copy(0, size, RINGS.directBuffer(capacity));
        ring.release();
        ring = next;
        oldest = 0;
    }

    private ByteBuf copy(int offset, int length, ByteBuf target) {
        int start = wrap(oldest + offset);
        int first = Math.min(length, ring.capacity() - start);
        return target.writeBytes(ring, start, first).writeBytes(ring, 0, length - first);
    }

    private int wrap(int position) {
        return position < ring.capacity() ? position : position - ring.capacity();
    }
}
