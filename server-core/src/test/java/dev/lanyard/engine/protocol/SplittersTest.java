package dev.lanyard.engine.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.node.TextNode;
import dev.lanyard.harness.WireClient;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class SplittersTest {
    private static final String SEED = "19621";

    /** Keeps all that a splitter finds, as text. */
    private static final class Found implements FrameSink {
        final List<String> events = new ArrayList<>();

        @Override
        public void frame(int id, ByteBuf source, int index, int length) {
            events.add(describe(new Frame(id, ByteBufUtil.getBytes(source, index, length))));
        }

        @Override
        public void unreadable(String reason) {
            events.add("unreadable: " + reason);
        }

        @Override
        public void blank() {
            events.add("blank");
        }
    }

    private static String describe(Frame frame) {
        return frame.id() + " " + HexFormat.of().formatHex(frame.body());
    }

    /** Feeds the stream in pieces of these sizes, over and over, moving the unread bytes as Netty may. */
    private static List<String> split(ProtocolKind kind, byte[] stream, List<Integer> sizes) {
        FrameSplitter splitter = kind.newProtocol().newSplitter();
        Found found = new Found();
        ByteBuf in = Unpooled.buffer();
        try {
            for (int at = 0, piece = 0; at < stream.length; piece++) {
                int size = Math.min(sizes.get(piece % sizes.size()), stream.length - at);
                in.writeBytes(stream, at, size);
                at += size;
                for (int before = in.readerIndex(); splitter.next(in, found); before = in.readerIndex()) {
                    assertThat(in.readerIndex()).isGreaterThan(before);
                }
                in.discardSomeReadBytes();
            }
        } catch (MalformedException e) {
            found.events.add("broken: " + e.reason());
        }
        return found.events;
    }

    private static void assertArrive(ProtocolKind kind, List<Frame> frames, List<Integer> sizes) {
        Protocol protocol = kind.newProtocol();
        ByteBuf stream = Unpooled.buffer();
        for (Frame frame : frames) {
            int before = stream.writerIndex();
            protocol.writeToStream(stream, frame.id(), Unpooled.wrappedBuffer(frame.body()), 0, frame.body().length);
            assertThat(stream.writerIndex() - before).isEqualTo(protocol.streamLength(frame.body().length));
        }

        assertThat(split(kind, ByteBufUtil.getBytes(stream), sizes))
                .isEqualTo(frames.stream().map(SplittersTest::describe).toList());
    }

    @Property(seed = SEED, tries = 300)
    void jsonFramesArriveHoweverTheyAreSplit(@ForAll("json") List<Frame> frames, @ForAll("sizes") List<Integer> sizes) {
        assertArrive(ProtocolKind.JSON, frames, sizes);
    }

    @Property(seed = SEED, tries = 300)
    void protobufFramesArriveHoweverTheyAreSplit(
            @ForAll("binary") List<Frame> frames, @ForAll("sizes") List<Integer> sizes) {
        assertArrive(ProtocolKind.PROTOBUF, frames, sizes);
    }

    @Property(seed = SEED, tries = 2000)
    void garbageThrowsNothingUnexpectedAndMeansTheSameHoweverItIsSplit(
            @ForAll ProtocolKind kind, @ForAll("garbage") byte[] stream, @ForAll("sizes") List<Integer> sizes) {
        assertThat(split(kind, stream, sizes)).isEqualTo(split(kind, stream, List.of(stream.length)));
    }

    @Provide
    Arbitrary<List<Integer>> sizes() {
        return Arbitraries.oneOf(
                        Arbitraries.integers().between(1, 7),
                        Arbitraries.integers().between(1, 100_000))
                .list()
                .ofMinSize(1)
                .ofMaxSize(8);
    }

    @Provide
    Arbitrary<List<Frame>> json() {
        Arbitrary<String> layouts =
                Arbitraries.of("{\"pid\":%d,\"text\":%s}", "\r\n{\"text\":%2$s,\r\n\"pid\": %1$d}\n\r");
        return Combinators.combine(
                        layouts, Arbitraries.integers(), Arbitraries.strings().ofMaxLength(40))
                .as((layout, id, text) -> new Frame(
                        id,
                        String.format(Locale.ROOT, layout, id, new TextNode(text))
                                .getBytes(UTF_8)))
                .list()
                .ofMaxSize(20);
    }

    @Provide
    Arbitrary<List<Frame>> binary() {
        Arbitrary<byte[]> bodies = Arbitraries.frequencyOf(
                net.jqwik.api.Tuple.of(
                        20, Arbitraries.bytes().array(byte[].class).ofMaxSize(300)),
                net.jqwik.api.Tuple.of(
                        1, Arbitraries.integers().between(65_529, 65_534).map(byte[]::new)));
        return Combinators.combine(Arbitraries.integers(), bodies)
                .as(Frame::new)
                .list()
                .ofMaxSize(10);
    }

    /** Random bytes among pieces of real frames, without which the splitters would seldom find anything. */
    @Provide
    Arbitrary<byte[]> garbage() {
        Arbitrary<byte[]> pieces = Arbitraries.of(
                        "\r\n\r\n",
                        "\r\n",
                        "\r",
                        "{\"pid\":",
                        "{",
                        "}",
                        "[",
                        "\"",
                        ",",
                        "0",
                        "12",
                        "-",
                        "1e999",
                        "NaN",
                        "\0",
                        "\0\0",
                        "\0\4",
                        "\0\7",
                        "\0\0\0\0\0\5")
                .map(text -> text.getBytes(UTF_8));
        return Arbitraries.oneOf(
                        pieces, pieces, Arbitraries.bytes().array(byte[].class).ofMaxSize(4))
                .list()
                .ofMaxSize(60)
                .map(parts -> WireClient.join(parts.toArray(byte[][]::new)));
    }
}
