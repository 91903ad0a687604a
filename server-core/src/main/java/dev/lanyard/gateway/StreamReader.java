package dev.lanyard.gateway;

import dev.lanyard.protocol.FrameSplitter;
import dev.lanyard.protocol.MalformedException;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import java.util.List;

/**
 * Finds frames in a TCP stream. They go straight to the intake instead of down the pipeline, which saves a retained
 * slice for each.
 */
final class StreamReader extends ByteToMessageDecoder {
    private final Intake intake;
    private final Connection connection;
    private final FrameSplitter splitter;

    StreamReader(Intake intake, FrameSplitter splitter) {
        this.intake = intake;
        this.connection = intake.connection;
        this.splitter = splitter;
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
        intake.received(((ByteBuf) message).readableBytes());
        super.channelRead(context, message);
        connection.unfinished(actualReadableBytes());
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
        try {
            while (!connection.hasEnded()) {
                if (!splitter.next(in, intake)) {
                    return;
                }
            }
        } catch (MalformedException e) {
            intake.broken(e);
        }
        in.skipBytes(in.readableBytes());
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        // The superclass would ask for more whenever nothing went down the pipeline, and so defeat the throttle.
        discardSomeReadBytes();
        context.fireChannelReadComplete();
    }
}
