package dev.lanyard.gateway;

import dev.lanyard.link.frames.GatewayBatch;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Applies the game's batches, each whole, and tells the relay when the game is gone. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a close that fails.
final class LinkReader extends SimpleChannelInboundHandler<ByteBuf> {
    private static final Logger LOG = LoggerFactory.getLogger(LinkReader.class);

    private final Relay relay;
    private final GameOutput output;

    LinkReader(Relay relay) {
        this.relay = relay;
        output = new GameOutput(relay);
    }

    @Override
    protected void channelRead0(ChannelHandlerContext context, ByteBuf batch) {
        GatewayBatch.read(batch, output);
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        relay.resume();
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        if (!(failure instanceof IOException)) {
            LOG.error("The link to the game failed", failure);
        }
        context.close();
    }
}
