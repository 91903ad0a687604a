package dev.lanyard.link.logs;

import java.io.ByteArrayOutputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.function.Consumer;

/** Cuts a stream of bytes into lines for the log, keeping only the start of a very long one. */
public final class LineSplitter extends OutputStream {
    /** Enough for more characters than a log line keeps, so that the cut is still marked. */
    private static final int MAX_BYTES = 4 * (LogText.MAX_TEXT + 1);

    private final ByteArrayOutputStream line = new ByteArrayOutputStream();
    private final Consumer<String> lines;

    public LineSplitter(Consumer<String> lines) {
        this.lines = lines;
    }

    @Override
    public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
    }

    @Override
    public synchronized void write(byte[] bytes, int offset, int length) {
        int start = offset;
        int end = offset + length;
        for (int i = offset; i <= end; i++) {
            if (i == end || bytes[i] == '\n') {
                line.write(bytes, start, Math.min(i - start, MAX_BYTES - line.size()));
                start = i + 1;
                if (i < end) {
                    endLine();
                }
            }
        }
    }

    /** Passes on what has been written since the last line end, unless it is blank. */
    public synchronized void endLine() {
        String text = line.toString(StandardCharsets.UTF_8).stripTrailing();
        line.reset();
        if (!text.isEmpty()) {
            lines.accept(text);
        }
    }
}
