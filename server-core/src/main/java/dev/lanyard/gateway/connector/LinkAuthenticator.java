package dev.lanyard.gateway.connector;

import static java.util.Objects.requireNonNull;

import dev.lanyard.link.control.Deadline;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.link.frames.Hello;
import dev.lanyard.link.frames.LinkLimits;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelPipeline;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.LengthFieldBasedFrameDecoder;
import java.time.Duration;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Lets a connection to the link's port through only if its first batch proves that it is this server's game. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a close that fails.
final class LinkAuthenticator extends SimpleChannelInboundHandler<ByteBuf> {
    private static final Logger LOG = LoggerFactory.getLogger(LinkAuthenticator.class);
    private static final Duration PATIENCE = Duration.ofSeconds(10);

    private final String secret;
    private final BiConsumer<Channel, Hello> admitted;
    private @Nullable Deadline deadline;

    private LinkAuthenticator(String secret, BiConsumer<Channel, Hello> admitted) {
        this.secret = secret;
        this.admitted = admitted;
    }

    /** Guards a new connection; once admitted, its pipeline delivers whole batches. */
    public static void guard(Channel channel, String secret, BiConsumer<Channel, Hello> admitted) {
        channel.pipeline().addLast(batches(Hello.MAX_BYTES), new LinkAuthenticator(secret, admitted));
    }

    @Override
    public void handlerAdded(ChannelHandlerContext context) {
        deadline = ProcessClock.SYSTEM.after(PATIENCE, context.executor(), () -> turnAway(context));
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        requireNonNull(deadline).cancel();
    }

    private static ByteToMessageDecoder batches(int maxBytes) {
        return new LengthFieldBasedFrameDecoder(maxBytes, 0, LinkLimits.HEADER_BYTES, 0, LinkLimits.HEADER_BYTES);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf batch) {
        Hello hello = Hello.decode(batch);
        if (!hello.proves(secret) || !context.channel().isOpen()) {
            throw new DecoderException("wrong secret");
        }
        ChannelPipeline pipeline = context.pipeline();
        pipeline.remove(this);
        admitted.accept(context.channel(), hello);
        pipeline.replace(LengthFieldBasedFrameDecoder.class, "batches", batches(2 * LinkLimits.MAX_BATCH_BYTES));
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        turnAway(context);
    }

    private static void turnAway(ChannelHandlerContext context) {
        if (context.channel().isOpen()) {
            LOG.warn("Turned away a local connection to the link's port that is not this server's game");
            context.close();
        }
    }
}
