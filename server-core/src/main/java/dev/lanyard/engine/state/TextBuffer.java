package dev.lanyard.engine.state;

import java.io.Writer;

/** Collects JSON up to a limit, and if it is guarded, within the {@link HeapGuard}. */
final class TextBuffer extends Writer {
    /** A round number under the size of Java's largest array. */
    static final long MAX_CHARS = 1 << 30;

    private final long limit;
    private final boolean guarded;
    private final StringBuilder text = new StringBuilder();
    private long total;
    private long nextLook = HeapGuard.SMALL_BYTES;

    TextBuffer(long limit, boolean guarded) {
        this.limit = limit;
        this.guarded = guarded;
    }

    @Override
    public void write(char[] chars, int offset, int length) {
        total += length;
        if (total > limit) {
            throw new TooLargeException("The state is over " + (limit >> 20) + " MB as JSON, which is the limit.");
        }
        if (text.length() + length > text.capacity()) {
            require(2L * text.capacity() + length);
        } else if (total >= nextLook) {
            nextLook = total + HeapGuard.SMALL_BYTES;
            require(HeapGuard.SMALL_BYTES);
        }
        text.append(chars, offset, length);
    }

    /** What has been written since the last call. */
    String take() {
        require(text.length());
        String taken = text.toString();
        text.setLength(0);
        return taken;
    }

    private void require(long bytes) {
        if (guarded) {
            HeapGuard.require(bytes);
        }
    }

    @Override
    public void flush() {}

    @Override
    public void close() {}
}
