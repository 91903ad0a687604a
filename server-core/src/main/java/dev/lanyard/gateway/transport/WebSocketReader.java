package dev.lanyard.gateway.transport;

import static java.util.Objects.requireNonNull;

import dev.lanyard.engine.protocol.MalformedException;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.DecoderException;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CorruptedWebSocketFrameException;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameDecoder;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketDecoderConfig;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Finds a client's frames in WebSocket messages, and answers pings and closes. They go straight to the handler. */
final class WebSocketReader extends ChannelInboundHandlerAdapter {
    private final ConnectionHandler handler;
    private final Connection connection;
    private final Decoder decoder;
    private final InputBuffer input = new InputBuffer(this::decode);
    private final LongConsumer memory;
    private @Nullable ChannelHandlerContext context;

    /** The fragments so far of a message that has not ended. */
    private @Nullable ByteBuf fragments;

    /** Netty's decoder, outside the pipeline, so that it keeps no bytes of its own. */
    private final class Decoder extends WebSocket13FrameDecoder {
        private final List<Object> decoded = new ArrayList<>(1);

        Decoder(int maxPayloadBytes) {
            super(WebSocketDecoderConfig.newBuilder()
                    .maxFramePayloadLength(maxPayloadBytes)
                    .closeOnProtocolViolation(false)
                    .build());
        }

        /** The next frame, for the caller to release, if the whole of it is there. */
        @Nullable
        WebSocketFrame next(ByteBuf in) throws MalformedException {
            try {
                decode(requireNonNull(context), in, decoded);
            } catch (CorruptedWebSocketFrameException e) {
                throw e.closeStatus().equals(WebSocketCloseStatus.MESSAGE_TOO_BIG)
                        ? MalformedException.over(handler.maxBodyBytes())
                        : new MalformedException("The WebSocket frame is broken: " + e.getMessage());
            } catch (Exception e) {
                throw new DecoderException(e);
            }
            return decoded.isEmpty() ? null : (WebSocketFrame) decoded.remove(0);
        }
    }

    WebSocketReader(Connection connection) {
        this.connection = connection;
        handler = connection.handler;
        decoder = new Decoder(connection.protocol.messageLength(Wire.MAX_MESSAGE_BYTES));
        memory = connection.memory.newGauge();
    }

    @Override
    public void handlerAdded(ChannelHandlerContext added) {
        context = added;
    }

    @Override
    public void channelRead(ChannelHandlerContext unused, Object message) {
        ByteBuf chunk = (ByteBuf) message;
        handler.received(chunk.readableBytes());
        input.add(chunk);
        memory.accept(input.retainedBytes() + (fragments == null ? 0 : fragments.capacity()));
    }

    private void decode(ByteBuf in) {
        try {
            while (!connection.hasEnded()) {
                WebSocketFrame frame = decoder.next(in);
                if (frame == null) {
                    checkLength(in.readableBytes());
                    return;
                }
                try {
                    take(frame);
                } finally {
                    frame.release();
                }
            }
        } catch (MalformedException e) {
            handler.broken(e);
        }
        in.skipBytes(in.readableBytes());
        fragments = null;
    }

    private void checkLength(int messageBytes) throws MalformedException {
        int limit = handler.maxBodyBytes();
        if (messageBytes > connection.protocol.messageLength(limit)) {
            throw MalformedException.over(limit);
        }
    }

    private void take(WebSocketFrame frame) throws MalformedException {
        ByteBuf payload = frame.content();
        checkLength(payload.readableBytes());
        if (frame instanceof CloseWebSocketFrame) {
            connection.answerClose();
        } else if (frame instanceof PingWebSocketFrame) {
            handler.blank();
            connection.answerPing(payload);
        } else if (frame instanceof PongWebSocketFrame) {
            handler.blank();
        } else if (frame instanceof TextWebSocketFrame && connection.protocol.kind() != ProtocolKind.JSON) {
            throw MalformedException.notProtobuf();
        } else if (fragments == null && frame.isFinalFragment()) {
            connection.protocol.readMessage(payload, handler);
        } else {
            takeFragment(payload, frame.isFinalFragment());
        }
    }

    private void takeFragment(ByteBuf payload, boolean last) throws MalformedException {
        ByteBuf message = fragments == null ? Unpooled.buffer(payload.readableBytes()) : fragments;
        checkLength(message.readableBytes() + payload.readableBytes());
        if (!payload.isReadable() && !last) {
            handler.blank();
        }
        message.writeBytes(payload);
        fragments = last ? null : message;
        if (last) {
            connection.protocol.readMessage(message, handler);
        }
    }
}
