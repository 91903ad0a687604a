package dev.lanyard.link;

import io.netty.buffer.ByteBuf;

/** What carries the game's batches to one gateway. Once the link has broken, it drops them. */
public interface Pipe {
    /** Takes a sealed batch, and may keep it back if {@code more} follow at once. */
    void write(ByteBuf batch, boolean more);

    void close();
}
