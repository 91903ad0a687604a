package dev.lanyard.engine.journal;

import java.nio.ByteBuffer;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * How a journal's stream is cut up and checked. A block is its flags and length, a CRC-32C of its bytes and its position,
 * and those bytes. Entries run on from one block into the next. No block wraps around the ring.
 */
final class Blocks {
    static final int HEADER_BYTES = 8;
    static final int MIN_RING_BYTES = 1024;

    /** It ends between two events, and players may have seen all before it. */
    static final int IDLE = 1 << 28;

    /** It ends inside an event, whose output so far players may have seen. */
    static final int PARTIAL = 1 << 29;

    /** Only recovery reads it. No recording has it. */
    static final int PRIVATE = 1 << 30;

    /** The header of the block that is being filled. */
    static final int OPEN = 1 << 31;

    /** Set in every finished block, so that zeros are none. */
    static final int SEALED = 1 << 27;

    /** With less than this before the ring's end, the next block is at its start. */
    private static final int MIN_ROOM = 64;

    private Blocks() {}

    /** A block that is whole; {@code next} is the position of the one after it. */
    record Block(int flags, int offset, int length, long next) {
        boolean is(int flag) {
            return (flags & flag) != 0;
        }
    }

    static long align(long position, int ringBytes) {
        long left = ringBytes - position % ringBytes;
        return left < MIN_ROOM ? position + left : position;
    }

    static int checksum(CRC32C crc, ByteBuffer bytes, int header, long position) {
        crc.reset();
        crc.update(bytes);
        return (int) crc.getValue() ^ header ^ Long.hashCode(position * 0x9E3779B97F4A7C15L);
    }

    /** The block at this position, if it is whole in bytes that begin at position {@code base}. */
    static @Nullable Block at(ByteBuffer bytes, long base, long position, int ringBytes, CRC32C crc) {
        long offset = position - base + HEADER_BYTES;
        if (offset > bytes.limit()) {
            return null;
        }
        int header = bytes.getInt((int) offset - HEADER_BYTES);
        int length = header & (SEALED - 1);
        long next = align(position + HEADER_BYTES + length, ringBytes);
        boolean whole = (header & (SEALED | OPEN)) == SEALED
                && next - base <= bytes.limit()
                && bytes.getInt((int) offset - Integer.BYTES)
                        == checksum(crc, bytes.slice((int) offset, length), header, position);
        return whole ? new Block(header, (int) offset, length, next) : null;
    }
}
