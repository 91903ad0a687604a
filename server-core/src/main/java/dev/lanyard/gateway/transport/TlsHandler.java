package dev.lanyard.gateway.transport;

import dev.lanyard.gateway.limits.MemoryBudget;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.ssl.SslHandler;
import java.util.concurrent.Executor;
import java.util.function.LongConsumer;
import javax.net.ssl.SSLEngine;

/** One socket's TLS, with the memory that it holds counted. */
final class TlsHandler extends SslHandler {
    /** The engine does not show what it keeps of an unfinished handshake message, which the JDK limits to 32 KiB. */
    private static final int HANDSHAKE_BYTES = 48 << 10;

    private final MemoryBudget.Account account;
    private final LongConsumer memory;

    TlsHandler(SSLEngine engine, Executor handshakes, MemoryBudget.Account account) {
        super(engine, handshakes);
        this.account = account;
        memory = account.newGauge();
        // The limit on silence ends a slow handshake, and unlike this one, it waits out a suspension.
        setHandshakeTimeoutMillis(0);
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) throws Exception {
        context.channel()
                .config()
                .setMessageSizeEstimator(
                        () -> message -> message instanceof ByteBuf buffer ? MemoryBudget.sizeOf(buffer) : 0);
        super.handlerAdded(context);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
        super.channelRead(context, message);
        // The engine answers some records by itself, past the write buffer, whether or not the peer reads.
        long unsent = context.channel().bytesBeforeWritable();
        // It is the maximum once the sending side is closed.
        memory.accept(MemoryBudget.sizeOf(internalBuffer())
                + (unsent == Long.MAX_VALUE ? 0 : unsent)
                + (account.owner.isPlayer() ? 0 : HANDSHAKE_BYTES));
    }
}
