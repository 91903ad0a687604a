package dev.lanyard.fuzz;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertEquals;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.FrameSink;
import dev.lanyard.engine.protocol.FrameSplitter;
import dev.lanyard.engine.protocol.MalformedException;
import dev.lanyard.engine.protocol.Protocol;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A TCP stream gives the same frames however it arrives, and each is what it would be alone. */
final class StreamTarget implements Target {
    private static final ObjectMapper STRICT = new ObjectMapper()
            .enable(JsonParser.Feature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS);

    private final Protocol protocol;

    StreamTarget(ProtocolKind kind) {
        protocol = kind.newProtocol();
    }

    @Override
    public List<byte[]> seeds() {
        ByteBuf all = Unpooled.buffer();
        List<byte[]> seeds = new ArrayList<>();
        for (Frame frame : SeedMessages.frames(protocol.kind())) {
            int start = all.writerIndex();
            protocol.writeToStream(all, frame.id(), Unpooled.wrappedBuffer(frame.body()), 0, frame.body().length);
            seeds.add(ByteBufUtil.getBytes(all, start, all.writerIndex() - start));
        }
        seeds.add(ByteBufUtil.getBytes(all));
        return seeds;
    }

    @Override
    public void check(byte[] input) throws MalformedException {
        List<String> whole = split(List.of(input));
        assertEquals(whole, split(Pieces.of(input)));
        if (protocol.kind() == ProtocolKind.JSON) {
            String[] texts = new String(input, ISO_8859_1).split("\r\n\r\n", -1);
            Found alone = new Found();
            for (int i = 0; i < texts.length - 1; i++) {
                byte[] frame = texts[i].getBytes(ISO_8859_1);
                protocol.readMessage(Unpooled.wrappedBuffer(frame), alone);
                pidOf(frame).ifPresent(pid -> assertEquals(pid, alone.lastId));
            }
            assertEquals(alone.events, whole);
        }
    }

    /** What a parser that takes no short cuts finds, in a frame that is beyond doubt. */
    private static Optional<Integer> pidOf(byte[] frame) {
        try {
            JsonNode pid = STRICT.readTree(frame).path("pid");
            long levels = new String(frame, ISO_8859_1)
                    .chars()
                    .filter(c -> c == '[' || c == '{')
                    .count();
            return pid.isInt() && levels <= Wire.MAX_NESTING ? Optional.of(pid.intValue()) : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }

    private List<String> split(List<byte[]> pieces) {
        FrameSplitter splitter = protocol.newSplitter();
        Found found = new Found();
        ByteBuf in = Unpooled.buffer();
        try {
            for (byte[] piece : pieces) {
                in.writeBytes(piece);
                while (splitter.next(in, found)) {
                    in.discardSomeReadBytes();
                }
            }
        } catch (MalformedException e) {
            found.events.add("broken: " + e.reason());
        }
        return found.events;
    }

    private static final class Found implements FrameSink {
        final List<String> events = new ArrayList<>();

        @Nullable
        Integer lastId;

        @Override
        public void frame(int id, ByteBuf source, int index, int length) {
            events.add(id + " " + ByteBufUtil.hexDump(source, index, length));
            lastId = id;
        }

        @Override
        public void unreadable(String reason) {
            events.add("unreadable: " + reason);
            lastId = null;
        }

        @Override
        public void blank() {
            events.add("blank");
            lastId = null;
        }
    }
}
