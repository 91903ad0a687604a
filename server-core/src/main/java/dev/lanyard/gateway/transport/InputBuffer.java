package dev.lanyard.gateway.transport;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the start of a frame until its end comes. Netty's decoders would keep the whole buffer that it came in, which
 * after a large frame is a megabyte for one byte.
 */
final class InputBuffer {
    private final Consumer<ByteBuf> decoder;
    private @Nullable ByteBuf unfinished;

    /** The decoder reads all the whole frames that it is given. */
    InputBuffer(Consumer<ByteBuf> decoder) {
        this.decoder = decoder;
    }

    /** Decodes what has come so far, and releases the chunk. */
    void add(ByteBuf chunk) {
        try {
            ByteBuf in = unfinished == null ? chunk : unfinished.writeBytes(chunk);
            decoder.accept(in);
            if (!in.isReadable()) {
                unfinished = null;
            } else if (unfinished == null || in.readerIndex() > 0) {
                // On the heap and out of any pool, it costs just its size.
                unfinished = Unpooled.buffer(in.readableBytes()).writeBytes(in);
            }
        } finally {
            chunk.release();
        }
    }

    int retainedBytes() {
        return unfinished == null ? 0 : unfinished.capacity();
    }
}
