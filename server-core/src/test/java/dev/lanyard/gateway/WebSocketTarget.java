package dev.lanyard.gateway;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.Protocol;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.fuzz.Pieces;
import dev.lanyard.fuzz.SeedMessages;
import dev.lanyard.fuzz.Target;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.buffer.UnpooledByteBufAllocator;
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
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.List;

/** A WebSocket client gets the same answers however its bytes arrive, and every buffer is given back. */
public final class WebSocketTarget implements Target {
    private static final Limits LIMITS = new Limits(1, 1, 100_000, 60, 60, 60, 1 << 24, 1 << 26, 1000, 1 << 24, 10);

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
        EmbeddedChannel channel = new EmbeddedChannel();
        UnpooledByteBufAllocator memory = new UnpooledByteBufAllocator(false, true);
        channel.config().setAllocator(memory);
        Totals totals = new Totals();
        Relay relay = new Relay(LIMITS, totals, 0, channel.eventLoop());
        Connections all = new Connections(LIMITS, totals, 0, () -> 0, channel.eventLoop(), relay::ended);
        var visitor = new Admission.Visitor(
                channel,
                new InetSocketAddress(InetAddress.getLoopbackAddress(), 1),
                all.memory.open(channel, () -> {}),
                null);
        Connection connection = all.open(visitor, Framing.WEB_SOCKET, protocol, 0);
        channel.pipeline().addLast(new WebSocketReader(new Intake(connection, all, relay)));
        for (byte[] piece : pieces) {
            if (channel.isOpen()) {
                channel.writeInbound(memory.heapBuffer(piece.length).writeBytes(piece));
            }
        }
        String answers = totals.messagesIn + " in, out " + ByteBufUtil.hexDump(written(channel));
        channel.finishAndReleaseAll();
        assertEquals(0, memory.metric().usedHeapMemory() + memory.metric().usedDirectMemory());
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
