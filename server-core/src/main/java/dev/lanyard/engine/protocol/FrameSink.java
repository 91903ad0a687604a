package dev.lanyard.engine.protocol;

import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;

/** Takes the frames that were found in a client's bytes. A body is valid only during the call. */
public interface FrameSink {
    void frame(int id, ByteBuf source, int index, int length);

    /** A frame whose id cannot be read. The frames after it still can. */
    void unreadable(String reason);

    /** A frame with nothing in it. */
    void blank();

    /** The largest body that the next frame may have. */
    default int maxBodyBytes() {
        return Wire.MAX_MESSAGE_BYTES;
    }
}
