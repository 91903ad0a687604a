package dev.lanyard.engine.journal;

import dev.lanyard.engine.state.Documents;
import dev.lanyard.engine.state.HeapGuard;
import dev.lanyard.engine.state.TooLargeException;
import dev.lanyard.engine.world.Snapshot;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufOutputStream;
import io.netty.buffer.Unpooled;

/** A checkpoint and what followed it, apart from the running game. Any one thread may turn it into bytes. */
public final class Segment {
    private final Snapshot checkpoint;
    private final byte[] entries;

    Segment(Snapshot checkpoint, byte[] entries) {
        this.checkpoint = checkpoint;
        this.entries = entries;
    }

    /** Enough to put its messages into words, whatever the size of the state. */
    public Segment withoutState() {
        return new Segment(checkpoint.playersOnly(), entries);
    }

    /**
     * As {@link SegmentReader} reads it.
     *
     * @throws TooLargeException if there is no room for that
     */
    public byte[] toBytes() {
        Entry.Checkpoint first = new Entry.Checkpoint(checkpoint);
        int size = Math.toIntExact(Documents.sizeOf(first));
        // Packing it takes as much again, at worst.
        HeapGuard.require(2L * size + entries.length);
        ByteBuf bytes = Unpooled.wrappedBuffer(new byte[1 + Integer.BYTES + size + entries.length])
                .clear();
        Documents.write(
                first,
                new ByteBufOutputStream(
                        bytes.writeByte(SegmentWriter.CHECKPOINT).writeInt(size)));
        return bytes.writeBytes(entries).array();
    }
}
