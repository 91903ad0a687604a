package dev.lanyard.engine.journal;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.List;

/**
 * Bytes that are appended in pieces, to memory that is used again and again. It grows a page at a time, since moving
 * tens of megabytes to a larger buffer would hold up the main loop for longer than a tick.
 */
final class PagedBuffer {
    private static final int HEADER_BYTES = 32;
    private static final int FIRST_BYTES = 64 << 10;
    private static final int PAGE_BYTES = 512 << 10;

    /** Off the heap, where the collector never has to move them. */
    private final List<ByteBuf> pages = new ArrayList<>(List.of(Unpooled.directBuffer(FIRST_BYTES)));

    private ByteBuf last = pages.get(0);
    private int used = 1;
    private int bytesBeforeLast;

    /** Where to write a few small values, of at most 32 bytes together. */
    ByteBuf header() {
        return last.writableBytes() < HEADER_BYTES ? turn() : last;
    }

    /** Appends a length and that many bytes. */
    void write(byte[] bytes, int offset, int length) {
        header().writeInt(length);
        for (int done = 0, part; done < length; done += part) {
            ByteBuf page = last.isWritable() ? last : turn();
            part = Math.min(length - done, page.writableBytes());
            page.writeBytes(bytes, offset + done, part);
        }
    }

    private ByteBuf turn() {
        bytesBeforeLast += last.writerIndex();
        if (used == pages.size()) {
            pages.add(Unpooled.directBuffer(PAGE_BYTES));
        }
        last = pages.get(used++).clear();
        return last;
    }

    int size() {
        return bytesBeforeLast + last.writerIndex();
    }

    /** Starts again. It keeps twice the pages that were in use, so that a burst's memory goes back after it. */
    void clear() {
        while (pages.size() > 2 * used) {
            pages.remove(pages.size() - 1).release();
        }
        last = pages.get(0).clear();
        used = 1;
        bytesBeforeLast = 0;
    }

    /** The memory that it holds. */
    int capacity() {
        return pages.stream().mapToInt(ByteBuf::capacity).sum();
    }

    byte[] copy() {
        byte[] all = new byte[size()];
        int at = 0;
        for (ByteBuf page : pages.subList(0, used)) {
            page.getBytes(0, all, at, page.writerIndex());
            at += page.writerIndex();
        }
        return all;
    }
}
