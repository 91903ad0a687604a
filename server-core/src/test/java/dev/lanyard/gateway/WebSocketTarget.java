package dev.lanyard.gateway;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.Protocol;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.fuzz.Pieces;
import dev.lanyard.fuzz.SeedMessages;
import dev.lanyard.fuzz.Target;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.handler.codec.http.websocketx.BinaryWebSocketFrame;
import io.netty.handler.codec.http.websocketx.CloseWebSocketFrame;
import io.netty.handler.codec.http.websocketx.ContinuationWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PingWebSocketFrame;
import io.netty.handler.codec.http.websocketx.PongWebSocketFrame;
import io.netty.handler.codec.http.websocketx.TextWebSocketFrame;
import io.netty.handler.codec.http.websocketx.WebSocket13FrameEncoder;
import io.netty.handler.codec.http.websocketx.WebSocketCloseStatus;
import io.netty.handler.codec.http.websocketx.WebSocketFrame;
import java.util.ArrayList;
import java.util.List;
import java.util.function.LongSupplier;

/** A WebSocket client gets the same answers however its bytes arrive, and every buffer is given back. */
public final class WebSocketTarget implements Target {
    private static final Settings SETTINGS = Settings.DEFAULTS.with(Keys.MESSAGES_PER_SECOND, 0);

    private final Protocol protocol;

    public WebSocketTarget(ProtocolKind kind) {
        protocol = kind.newProtocol();
    }

    @Override
    public List<byte[]> seeds() {
        List<byte[]> seeds = new ArrayList<>();
        for (Frame frame : SeedMessages.frames(protocol.kind())) {
            ByteBuf message = Unpooled.buffer();
            protocol.writeMessage(message, frame.id(), Unpooled.wrappedBuffer(frame.body()), 0, frame.body().length);
            seeds.add(fromClient(
                    protocol.kind() == ProtocolKind.JSON
                            ? new TextWebSocketFrame(message.copy())
                            : new BinaryWebSocketFrame(message.copy()),
                    new BinaryWebSocketFrame(false, 0, message.readBytes(2)),
                    new PingWebSocketFrame(Unpooled.copyInt(1)),
                    new ContinuationWebSocketFrame(true, 0, message),
                    new PongWebSocketFrame(),
                    new CloseWebSocketFrame(WebSocketCloseStatus.NORMAL_CLOSURE)));
        }
        return seeds;
    }

    /** With a mask of zeros, a fuzzer's changes to the payload mean what they look like. */
    private static byte[] fromClient(WebSocketFrame... frames) {
        EmbeddedChannel client = new EmbeddedChannel(new WebSocket13FrameEncoder(() -> 0));
        client.writeOutbound((Object[]) frames);
        return written(client);
    }

    @Override
    public void check(byte[] input) {
        assertEquals(answers(List.of(input)), answers(Pieces.of(input)));
    }

    private String answers(List<byte[]> pieces) {
        EmbeddedGateway gateway =
                new EmbeddedGateway(SETTINGS).linked(protocol.kind(), true).unlinked();
        LongSupplier buffers = gateway.countBuffers();
        EmbeddedClient client = gateway.connectWebSocket();
        pieces.forEach(client::send);
        String answers =
                gateway.report().traffic().messagesIn() + " in, out " + ByteBufUtil.hexDump(client.receivedBytes());
        client.finishAndReleaseAll();
        assertEquals(0, buffers.getAsLong());
        return answers;
    }

    private static byte[] written(EmbeddedChannel channel) {
        ByteBuf all = Unpooled.buffer();
        for (ByteBuf next; (next = channel.readOutbound()) != null; next.release()) {
            all.writeBytes(next);
        }
        return ByteBufUtil.getBytes(all);
    }
}
