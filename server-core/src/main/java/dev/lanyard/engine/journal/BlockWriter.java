package dev.lanyard.engine.journal;

import java.nio.ByteBuffer;
import java.util.function.LongConsumer;
import java.util.zip.CRC32C;

/** Appends to a journal's stream, in its ring. It belongs to the main loop. */
final class BlockWriter {
    /** The most that {@link #room} is good for. */
    private static final int SMALL_BYTES = 40;

    private final ByteBuffer out;
    private final ByteBuffer view;
    private final int size;
    private final LongConsumer drainTo;
    private final CRC32C crc = new CRC32C();

    /** The position of the ring's first byte, in this lap. */
    private long lap;

    private int start;
    private int kind;
    private boolean idle = true;
    private volatile long sealed;

    /** {@code drainTo} returns when the stream before a position is no longer needed in the ring. */
    BlockWriter(Ring ring, long position, LongConsumer drainTo) {
        out = ring.stream();
        view = ring.stream();
        size = out.capacity();
        this.drainTo = drainTo;
        open(position);
    }

    /** Where to put a few small values. */
    ByteBuffer room() {
        if (out.remaining() < SMALL_BYTES) {
            seal(0);
        }
        return out;
    }

    void write(byte[] bytes, int offset, int length) {
        while (length > out.remaining()) {
            int part = out.remaining();
            out.put(bytes, offset, part);
            offset += part;
            length -= part;
            seal(0);
        }
        out.put(bytes, offset, length);
    }

    /** Does some writing in blocks of their own, which only recovery reads. */
    void privately(Runnable writing) {
        seal(0);
        kind = Blocks.PRIVATE;
        writing.run();
        seal(0);
        kind = 0;
    }

    long position() {
        return lap + out.position();
    }

    /** Any thread: the end of the finished blocks. */
    long sealed() {
        return sealed;
    }

    /** Finishes the block with these flags, unless that would say nothing. */
    void seal(int flags) {
        int length = out.position() - start - Blocks.HEADER_BYTES;
        if (length > 0 || (flags != 0 && !idle)) {
            int header = Blocks.SEALED | kind | flags | length;
            view.limit(out.position()).position(start + Blocks.HEADER_BYTES);
            out.putInt(start + Integer.BYTES, Blocks.checksum(crc, view, header, lap + start));
            out.putInt(start, header);
            idle = flags == Blocks.IDLE;
            open(Blocks.align(position(), size));
        }
    }

    private void open(long position) {
        sealed = position;
        start = (int) (position % size);
        lap = position - start;
        int end = Math.min(size, start + size / 8);
        drainTo.accept(lap + end - size);
        out.limit(end).position(start);
        out.putInt(Blocks.OPEN).putInt((int) position);
    }
}
