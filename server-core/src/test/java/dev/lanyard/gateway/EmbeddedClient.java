package dev.lanyard.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import io.netty.util.concurrent.Ticker;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.SocketAddress;
import java.nio.channels.ClosedChannelException;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/** One client's socket at an {@link EmbeddedGateway}. */
final class EmbeddedClient extends EmbeddedChannel {
    private static final int READ_BYTES = 64 << 10;

    private final Runnable settle;

    /** What the client has done and the gateway has not yet read. */
    private final Deque<Runnable> incoming = new ArrayDeque<>();

    private final Deque<Write> unread = new ArrayDeque<>();

    private record Write(ChannelHandlerContext context, ByteBuf bytes, ChannelPromise promise) {}

    EmbeddedClient(Ticker time, ByteBufAllocator allocator, Runnable settle) {
        super(builder().ticker(time));
        config().setAllocator(allocator);
        this.settle = settle;
    }

    @Override
    protected SocketAddress remoteAddress0() {
        return new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
    }

    EmbeddedClient send(String text) {
        return send(text.getBytes(UTF_8));
    }

    /** The bytes arrive as from a socket, in buffers of 64 KiB however few they are. */
    EmbeddedClient send(byte[] bytes) {
        for (int at = 0; at < bytes.length; at += READ_BYTES) {
            int start = at;
            incoming.add(() -> writeInbound(alloc().heapBuffer(READ_BYTES)
                    .writeBytes(bytes, start, Math.min(READ_BYTES, bytes.length - start))));
        }
        settle.run();
        return this;
    }

    EmbeddedClient closeSendingSide() {
        incoming.add(() -> pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE));
        settle.run();
        return this;
    }

    void reset() {
        incoming.add(() -> pipeline().fireExceptionCaught(new IOException("Connection reset")));
        settle.run();
    }

    /** Runs this socket's due timers, and one read if the gateway wants it. Says whether that may have left more to do. */
    boolean deliver() {
        runPendingTasks();
        if (incoming.isEmpty() || !isOpen() || !config().isAutoRead()) {
            return false;
        }
        incoming.remove().run();
        return true;
    }

    /** From now on a write takes until {@link #readOneWrite}. */
    EmbeddedClient stopReading() {
        pipeline().addFirst(new ChannelOutboundHandlerAdapter() {
            @Override
            public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
                unread.add(new Write(context, (ByteBuf) message, promise));
            }

            @Override
            @SuppressWarnings("FutureReturnValueIgnored") // The promise is the caller's.
            public void close(ChannelHandlerContext context, ChannelPromise promise) {
                for (Write write; (write = unread.poll()) != null; write.bytes().release()) {
                    write.promise().setFailure(new ClosedChannelException());
                }
                context.close(promise);
            }
        });
        return this;
    }

    void readOneWrite() {
        Write write = unread.remove();
        write.context().writeAndFlush(write.bytes(), write.promise()).syncUninterruptibly();
        settle.run();
    }

    /** What has come since the last call. */
    String received() {
        return new String(receivedBytes(), UTF_8);
    }

    byte[] receivedBytes() {
        ByteArrayOutputStream all = new ByteArrayOutputStream();
        for (ByteBuf next; (next = readOutbound()) != null; next.release()) {
            all.writeBytes(ByteBufUtil.getBytes(next));
        }
        return all.toByteArray();
    }

    /** This client as a {@link WireClient} needs it. Where a real socket would wait for input, this one fails the test. */
    Socket asSocket() {
        return new Socket() {
            @Override
            public InputStream getInputStream() {
                return new Input();
            }

            @Override
            public OutputStream getOutputStream() {
                return new OutputStream() {
                    @Override
                    public void write(int value) {
                        send(new byte[] {(byte) value});
                    }

                    @Override
                    public void write(byte[] bytes, int start, int length) {
                        send(Arrays.copyOfRange(bytes, start, start + length));
                    }
                };
            }

            @Override
            public void shutdownOutput() {
                closeSendingSide();
            }

            @Override
            public void setSoLinger(boolean on, int seconds) {
                reset();
            }

            @Override
            public synchronized void close() {
                closeSendingSide();
            }
        };
    }

    private final class Input extends InputStream {
        private ByteArrayInputStream arrived = new ByteArrayInputStream(new byte[0]);

        @Override
        public int available() {
            if (arrived.available() == 0) {
                arrived = new ByteArrayInputStream(receivedBytes());
            }
            return arrived.available();
        }

        private InputStream next() {
            if (available() == 0 && !unread.isEmpty()) {
                readOneWrite();
            }
            assertThat(available() > 0 || !isOpen())
                    .as("the gateway has sent something, or closed")
                    .isTrue();
            return arrived;
        }

        @Override
        public int read() throws IOException {
            return next().read();
        }

        @Override
        public int read(byte[] into, int start, int length) throws IOException {
            return next().read(into, start, length);
        }
    }
}
