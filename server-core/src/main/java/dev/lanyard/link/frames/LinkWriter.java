package dev.lanyard.link.frames;

import io.netty.buffer.ByteBuf;

/** Sends the game's batches to one gateway. Once the link has broken, it drops them. */
public interface LinkWriter {
    /** Takes a sealed batch. Any thread may call it. */
    void write(ByteBuf batch);

    void close();
}
