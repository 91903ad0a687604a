package dev.lanyard.gateway.relay;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;

/** Bytes, first in and first out, in a ring that grows as needed. */
final class ByteQueue {
    private static final int LEAST_BYTES = 4096;

    private final int usualMost;
    private byte[] ring = new byte[LEAST_BYTES];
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
        if (size + length > ring.length) {
            ring = copy(0, size, Math.max(size + length, Math.min(2 * ring.length, usualMost)));
            oldest = 0;
        }
        int start = wrap(oldest + size);
        int first = Math.min(length, ring.length - start);
        source.getBytes(index, ring, start, first);
        if (first < length) {
            source.getBytes(index + first, ring, 0, length - first);
        }
        size += length;
        peak = Math.max(peak, size);
    }

    /** Gives back the memory of a burst that was over by the last call. */
    void trim() {
        if (ring.length > LEAST_BYTES && peak < ring.length / 4) {
            ring = copy(0, size, Math.max(LEAST_BYTES, 2 * peak));
            oldest = 0;
        }
        peak = size;
    }

    void remove(int length) {
        size -= length;
        oldest = wrap(oldest + length);
    }

    /** A copy of some of the bytes; the offset counts from the oldest. */
    ByteBuf get(int offset, int length) {
        return Unpooled.wrappedBuffer(copy(offset, length, length));
    }

    private byte[] copy(int offset, int length, int capacity) {
        byte[] copy = new byte[capacity];
        int start = wrap(oldest + offset);
        int first = Math.min(length, ring.length - start);
        System.arraycopy(ring, start, copy, 0, first);
        System.arraycopy(ring, 0, copy, first, length - first);
        return copy;
    }

    private int wrap(int position) {
        return position < ring.length ? position : position - ring.length;
    }
}
