package dev.lanyard.gateway;

import dev.lanyard.protocol.MalformedException;
import dev.lanyard.protocol.ProtocolKind;
import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandler;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds a client's frames in WebSocket messages, and answers pings and closes. They go straight to the intake. */
final class WebSocketReader extends WebSocket13FrameDecoder {
    private final Intake intake;
    private final Connection connection;
    private final int maxMessageBytes;

    /** The fragments so far of a message that has not ended. */
    private @Nullable ByteBuf fragments;

    private WebSocketReader(Intake intake, int maxMessageBytes) {
        super(WebSocketDecoderConfig.newBuilder()
                .maxFramePayloadLength(maxMessageBytes)
                .closeOnProtocolViolation(false)
                .build());
        this.intake = intake;
        this.maxMessageBytes = maxMessageBytes;
        connection = intake.connection;
    }

    static ChannelHandler of(Intake intake) {
        return new WebSocketReader(intake, intake.connection.protocol.messageLength(Wire.MAX_MESSAGE_BYTES));
    }

    @Override
    public void channelRead(ChannelHandlerContext context, Object message) throws Exception {
        intake.received(((ByteBuf) message).readableBytes());
        super.channelRead(context, message);
        connection.unfinished(actualReadableBytes() + (fragments == null ? 0 : fragments.readableBytes()));
    }

    @Override
    protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> decoded) throws Exception {
        try {
            if (!connection.hasEnded()) {
                super.decode(context, in, decoded);
            }
            if (!decoded.isEmpty()) {
                WebSocketFrame frame = (WebSocketFrame) decoded.remove(0);
                try {
                    take(frame);
                } finally {
                    frame.release();
                }
            }
        } catch (CorruptedWebSocketFrameException e) {
            intake.broken(
                    e.closeStatus().equals(WebSocketCloseStatus.MESSAGE_TOO_BIG)
                            ? MalformedException.tooLarge()
                            : new MalformedException("The WebSocket frame is broken: " + e.getMessage()));
        } catch (MalformedException e) {
            intake.broken(e);
        }
        if (connection.hasEnded()) {
            in.skipBytes(in.readableBytes());
            fragments = null;
        }
    }

    private void take(WebSocketFrame frame) throws MalformedException {
        ByteBuf payload = frame.content();
        if (frame instanceof CloseWebSocketFrame) {
            connection.answerClose();
        } else if (frame instanceof PingWebSocketFrame) {
            intake.blank();
            connection.answerPing(payload);
        } else if (frame instanceof PongWebSocketFrame) {
            intake.blank();
        } else if (frame instanceof TextWebSocketFrame && connection.protocol.kind() != ProtocolKind.JSON) {
            throw MalformedException.notProtobuf();
        } else if (fragments == null && frame.isFinalFragment()) {
            connection.protocol.readMessage(payload, intake);
        } else {
            takeFragment(payload, frame.isFinalFragment());
        }
    }

    private void takeFragment(ByteBuf payload, boolean last) throws MalformedException {
        ByteBuf message = fragments == null ? Unpooled.buffer(payload.readableBytes()) : fragments;
        if (message.readableBytes() + payload.readableBytes() > maxMessageBytes) {
            throw MalformedException.tooLarge();
        }
        if (!payload.isReadable() && !last) {
            intake.blank();
        }
        message.writeBytes(payload);
        fragments = last ? null : message;
        if (last) {
            connection.protocol.readMessage(message, intake);
        }
    }

    @Override
    public void channelReadComplete(ChannelHandlerContext context) {
        // The superclass would ask for more whenever nothing went down the pipeline, and so defeat the throttle.
        discardSomeReadBytes();
        context.fireChannelReadComplete();
    }
}
