package dev.lanyard.game.connector;

import dev.lanyard.link.frames.LinkLimits;
import io.netty.buffer.ByteBuf;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The game's end of the local link: whole batches in and out, and a wait that another thread can end. */
final class LinkSocket implements Closeable {
    /** Few enough that the gateway has the first replies to write while the game works on the rest. */
    private static final int READ_BYTES = 32 << 10;

    private static final int WRITE_BYTES = 128 << 10;

    private final SocketChannel channel;
    private final Selector readable;
    private final Selector writable;
    private final ByteBuffer in = ByteBuffer.allocateDirect(READ_BYTES);

    /** The batch that has partly come. */
    private @Nullable ByteBuffer unfinished;

    LinkSocket(int port) throws IOException {
        channel = SocketChannel.open(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        readable = Selector.open();
        writable = Selector.open();
        channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
        // Also because an interrupt, which the game's code may leave on its thread, closes a channel that blocks.
        channel.configureBlocking(false);
        channel.register(readable, SelectionKey.OP_READ);
        channel.register(writable, SelectionKey.OP_WRITE);
    }

    /** Waits for bytes, for {@link #wake} or for the time to pass, and says whether there may be bytes. */
    boolean await(long nanos) throws IOException {
        return nanos <= 0 || readable.select(key -> {}, TimeUnit.NANOSECONDS.toMillis(nanos - 1) + 1) > 0;
    }

    void wake() {
        readable.wakeup();
    }

    /** Reads what has come, and hands over each batch that is now whole, in an array of its own. One thread may. */
    void read(Consumer<byte[]> taker) throws IOException {
        if (channel.read(in) < 0) {
            throw new EOFException();
        }
        in.flip();
        while (unfinished != null ? in.hasRemaining() : in.remaining() >= LinkLimits.HEADER_BYTES) {
            ByteBuffer batch = unfinished != null ? unfinished : ByteBuffer.allocate(in.getInt());
            int count = Math.min(in.remaining(), batch.remaining());
            in.get(batch.array(), batch.position(), count);
            unfinished = batch.position(batch.position() + count).hasRemaining() ? batch : null;
            if (unfinished == null) {
                taker.accept(batch.array());
            }
        }
        in.compact();
    }

    /** Returns when all of it has been written. Any thread may. */
    synchronized void write(ByteBuf batch) throws IOException {
        while (batch.isReadable()) {
            // In pieces, since the JDK copies all that it is offered, however little the socket takes.
            if (batch.readBytes(channel, Math.min(batch.readableBytes(), WRITE_BYTES)) == 0) {
                writable.select(key -> {});
            }
        }
    }

    @Override
    public void close() throws IOException {
        org.apache.commons.io.IOUtils.close(readable, writable, channel);
    }
}
