package dev.lanyard.gateway.transport;

import dev.lanyard.engine.protocol.FrameSplitter;
import dev.lanyard.engine.protocol.MalformedException;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.function.LongConsumer;

/**
 * Finds frames in a TCP stream. They go straight to the handler instead of down the pipeline, which saves a retained
 * slice for each.
 */
final class StreamReader extends ChannelInboundHandlerAdapter {
    private final ConnectionHandler handler;
    private final Connection connection;
    private final FrameSplitter splitter;
    private final InputBuffer input = new InputBuffer(this::decode);
    private final LongConsumer memory;

    StreamReader(Connection connection) {
        this.connection = connection;
        handler = connection.handler;
        splitter = connection.protocol.newSplitter();
        memory = connection.memory.newGauge();
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        ByteBuf chunk = (ByteBuf) message;
        handler.received(chunk.readableBytes());
        input.add(chunk);
        memory.accept(input.retainedBytes());
    }

    private void decode(ByteBuf in) {
        try {
            while (!connection.hasEnded()) {
                if (!in.isReadable() || !splitter.next(in, handler)) {
                    return;
                }
            }
        } catch (MalformedException e) {
            handler.broken(e);
        }
        in.skipBytes(in.readableBytes());
    }
}
