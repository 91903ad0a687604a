package dev.lanyard.gateway.connector;

import dev.lanyard.link.frames.GameBatch;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies the game's batches, each whole. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a close that fails.
final class LinkReader extends SimpleChannelInboundHandler<ByteBuf> {
    private static final Logger LOG = LoggerFactory.getLogger(LinkReader.class);

    private final GameConnector.Listener gateway;

    LinkReader(GameConnector.Listener gateway) {
        this.gateway = gateway;
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf batch) {
        gateway.received(batch);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        gateway.resume();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        if (!(failure instanceof IOException)) {
            LOG.error("The link to the game failed", failure);
            // The game would otherwise take this gateway for dead, and wait for the next.
            GameBatch batch = new GameBatch(context.alloc().buffer());
            batch.stop();
            context.writeAndFlush(batch.seal());
        }
        context.close();
    }
}
