package dev.lanyard.gateway.netsim;

import dev.lanyard.link.net.Transport;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import java.util.function.LongConsumer;
import java.util.function.LongSupplier;

/** Makes what a client sends late. It is in the pipeline, in front of the reader, only while it has work to do. */
public final class DelayedInput extends ChannelInboundHandlerAdapter {
    /** Past either limit the socket is not read, so that the client feels the backlog as it would a full TCP window. */
    private static final int WINDOW_BYTES = 256 << 10;

    private static final int WINDOW_PIECES = 8192;

    private final Channel channel;
    private final DelayLine delayLine;
    private final LongConsumer memory;
    private boolean full;

    private DelayedInput(Channel channel, LongSupplier clock, LongConsumer memory) {
        this.channel = channel;
        this.memory = memory;
        delayLine = new DelayLine(channel, clock, this::deliver);
    }

    /**
     * Applies an impairment to a channel's input.
     *
     * @param reader the name of the handler that finds the frames
     * @param memory is told how many bytes are retained, whenever that changes
     */
    public static void impair(
            Impairment impairment, Channel channel, String reader, LongSupplier clock, LongConsumer memory) {
        DelayedInput input = channel.pipeline().get(DelayedInput.class);
        if (input == null) {
            if (impairment.isNone()) {
                return;
            }
            input = new DelayedInput(channel, clock, memory);
            channel.pipeline().addBefore(reader, null, input);
        }
        input.delayLine.impair(impairment);
    }

    /** Drops what a channel has waiting, and stops delaying it. */
    public static void discard(Channel channel) {
        DelayedInput input = channel.pipeline().get(DelayedInput.class);
        if (input != null) {
            channel.pipeline().remove(input);
        }
    }

    @Override
    public void handlerRemoved(ChannelHandlerContext context) {
        delayLine.discard();
        memory.accept(0);
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) {
        delayLine.add((ByteBuf) message);
        if (isFull()) {
            full = true;
            channel.config().setAutoRead(false);
        }
        memory.accept(delayLine.retainedBytes());
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        deliver();
    }

    private boolean isFull() {
        return delayLine.size() >= WINDOW_BYTES || delayLine.pieces() >= WINDOW_PIECES;
    }

    private void deliver() {
        ChannelHandlerContext context = channel.pipeline().context(this);
        if (context == null) {
            return;
        }
        for (ByteBuf chunk; !context.isRemoved() && (chunk = delayLine.poll()) != null; ) {
            memory.accept(delayLine.retainedBytes());
            context.fireChannelRead(chunk);
        }
        context.fireChannelReadComplete();
        if (full && !isFull()) {
            full = false;
            channel.config().setAutoRead(true);
        }
        if (delayLine.isSpent()) {
            discard(channel);
        }
    }

    /** A close cannot be put off, and must not overtake what was sent before it, such as a logout. */
    @Override
    public void channelInactive(ChannelHandlerContext context) {
        deliverAll();
        context.fireChannelInactive();
    }

    @Override
    public void userEventTriggered(ChannelHandlerContext context, Object event) {
        if (Transport.endsInput(event)) {
            deliverAll();
        }
        context.fireUserEventTriggered(event);
    }

    @Override
    public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
        // Not at once: a write can fail halfway through the game's output, where no request may come in.
        context.executor().execute(() -> {
            deliverAll();
            if (channel.pipeline().last() != null) {
                context.fireExceptionCaught(failure);
            }
        });
    }

    private void deliverAll() {
        delayLine.impair(Impairment.NONE);
        deliver();
    }
}
