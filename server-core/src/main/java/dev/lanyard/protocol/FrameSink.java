package dev.lanyard.protocol;

import io.netty.buffer.ByteBuf;

/** Takes the frames that were found in a client's bytes. A body is valid only during the call. */
public interface FrameSink {
    void frame(int id, ByteBuf source, int index, int length);

    /** A frame whose id cannot be read. The frames after it still can. */
    void unreadable(String reason);

    /** A frame with nothing in it. */
    void blank();
}
