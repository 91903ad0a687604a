package dev.lanyard.engine.protocol;

import io.netty.buffer.ByteBuf;

/** Finds the frames in one connection's stream of bytes. */
public interface FrameSplitter {
    /**
     * Consumes one frame if a whole one is there, and says whether it did.
     *
     * @throws MalformedException if the stream cannot be followed any further
     */
    boolean next(ByteBuf in, FrameSink sink) throws MalformedException;
}
