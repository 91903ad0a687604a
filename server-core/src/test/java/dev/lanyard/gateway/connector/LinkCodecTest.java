package dev.lanyard.gateway.connector;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.link.frames.GameBatch;
import dev.lanyard.link.frames.GatewayBatch;
import dev.lanyard.link.frames.Hello;
import dev.lanyard.link.frames.LinkLimits;
import dev.lanyard.link.frames.ToGame;
import dev.lanyard.link.frames.ToGateway;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.channel.embedded.EmbeddedChannel;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

/** The frames are made up from the link's two interfaces, so a new kind of frame is covered as soon as it exists. */
class LinkCodecTest {
    private static final String SEED = "19621";

    record Sent(Method frame, List<Object> arguments) {}

    record Frames(boolean toGame, List<Sent> frames) {
        byte[] encode() throws ReflectiveOperationException {
            ByteBuf out = Unpooled.buffer();
            Object batch = toGame ? new GameBatch(out) : new GatewayBatch(out);
            for (Sent sent : frames) {
                sent.frame().invoke(batch, sent.arguments().toArray());
            }
            return ByteBufUtil.getBytes(toGame ? ((GameBatch) batch).seal() : ((GatewayBatch) batch).seal());
        }

        List<Object> expected() {
            return frames.stream()
                    .map(sent -> comparable(sent.frame(), sent.arguments()))
                    .toList();
        }

        void decode(ByteBuf batch, List<Object> into) {
            Object receiver = Proxy.newProxyInstance(
                    getClass().getClassLoader(),
                    new Class<?>[] {ToGame.class, ToGateway.class},
                    (proxy, frame, arguments) -> {
                        into.add(comparable(frame, arguments == null ? List.of() : List.of(arguments)));
                        return null;
                    });
            if (toGame) {
                GameBatch.read(batch, (ToGame) receiver);
            } else {
                GatewayBatch.read(batch, (ToGateway) receiver);
            }
        }
    }

    /** Replaces arrays, and a body with its index and length, by values that have an equals. */
    private static Object comparable(Method frame, List<Object> arguments) {
        List<Object> values = new ArrayList<>(List.of(frame.getName()));
        for (Iterator<Object> all = arguments.iterator(); all.hasNext(); ) {
            Object value = all.next();
            values.add(
                    value instanceof ByteBuf body
                            ? ByteBufUtil.hexDump(body, (int) all.next(), (int) all.next())
                            : value.getClass().isArray() ? Arrays.deepToString(new Object[] {value}) : value);
        }
        return values;
    }

    @Property(seed = SEED, tries = 300)
    void batchesArriveWholeAndUnchangedHoweverTheyAreSplit(
            @ForAll("traffic") Frames traffic,
            @ForAll ProtocolKind protocol,
            @ForAll @Size(min = 1, max = 8) List<@IntRange(min = 1, max = 200) Integer> sizes)
            throws ReflectiveOperationException {
        Hello hello = new Hello("secret", 42, protocol, 7);
        List<Object> arrived = new ArrayList<>();
        EmbeddedChannel link = new EmbeddedChannel();
        LinkAuthenticator.guard(link, "secret", (channel, greeting) -> arrived.add(greeting));
        ByteBuf stream = hello.encode().writeBytes(traffic.encode()).writeBytes(traffic.encode());

        for (int piece = 0; stream.isReadable(); piece++) {
            int size = Math.min(sizes.get(piece % sizes.size()), stream.readableBytes());
            link.writeInbound(Unpooled.copiedBuffer(stream.readSlice(size)));
        }
        for (ByteBuf batch; (batch = link.readInbound()) != null; batch.release()) {
            traffic.decode(batch, arrived);
        }

        assertThat(arrived)
                .isEqualTo(Stream.of(List.of(hello), traffic.expected(), traffic.expected())
                        .flatMap(List::stream)
                        .toList());
    }

    @Property(seed = SEED, tries = 2000)
    void aDamagedBatchIsReadOrRejectedWithoutTrustingItsLengths(
            @ForAll("traffic") Frames traffic,
            @ForAll @IntRange(max = 10_000) int place,
            @ForAll @Size(max = 12) byte[] garbage)
            throws ReflectiveOperationException {
        ByteBuf batch = Unpooled.buffer().writeBytes(traffic.encode()).skipBytes(LinkLimits.HEADER_BYTES);
        int at = batch.readerIndex() + place % (batch.readableBytes() + 1);
        int end = Math.max(batch.writerIndex(), at + garbage.length);
        batch.writerIndex(at).writeBytes(garbage).writerIndex(end);

        Throwable failure =
                org.assertj.core.api.Assertions.catchThrowable(() -> traffic.decode(batch, new ArrayList<>()));

        if (failure == null) {
            assertThat(batch.readableBytes()).isZero();
        } else {
            assertThat(failure)
                    .isInstanceOfAny(
                            IndexOutOfBoundsException.class, IllegalArgumentException.class, ArithmeticException.class);
        }
    }

    @Property(seed = SEED, tries = 300)
    void garbageNeverOpensTheLink(@ForAll @Size(max = 60) byte[] garbage) {
        List<Hello> admitted = new ArrayList<>();
        EmbeddedChannel link = new EmbeddedChannel();
        LinkAuthenticator.guard(link, "secret", (channel, hello) -> admitted.add(hello));

        link.writeInbound(Unpooled.buffer().writeInt(garbage.length).writeBytes(garbage));

        assertThat(admitted).isEmpty();
        assertThat(link.isOpen()).isFalse();
    }

    @Provide
    Arbitrary<Frames> traffic() {
        return Arbitraries.oneOf(
                framesOf(ToGame.class).map(frames -> new Frames(true, frames)),
                framesOf(ToGateway.class).map(frames -> new Frames(false, frames)));
    }

    private static Arbitrary<List<Sent>> framesOf(Class<?> direction) {
        List<Arbitrary<? extends Sent>> kinds = new ArrayList<>();
        Stream.of(direction.getMethods())
                .sorted(Comparator.comparing(Method::getName))
                .forEach(
                        frame -> kinds.add(valuesOf(frame.getParameterTypes()).map(values -> new Sent(frame, values))));
        return Arbitraries.<Sent>oneOf(kinds).list().ofMaxSize(8);
    }

    private static Arbitrary<List<Object>> valuesOf(Class<?>[] types) {
        if (types.length == 0) {
            return Arbitraries.just(List.of());
        }
        return Combinators.combine(
                        Stream.of(types).map(type -> valueOf(type).asGeneric()).toList())
                .as(drawn -> {
                    List<Object> values = new ArrayList<>(drawn);
                    int body = List.of(types).indexOf(ByteBuf.class);
                    if (body >= 0) {
                        // The body is all of its buffer but the first byte.
                        values.set(body + 1, 1);
                        values.set(body + 2, ((ByteBuf) values.get(body)).readableBytes() - 1);
                    }
                    return values;
                });
    }

    private static Object construct(Class<?> type, List<Object> values) {
        try {
            return type.getConstructors()[0].newInstance(values.toArray());
        } catch (ReflectiveOperationException e) {
            throw new LinkageError(type.getName(), e);
        }
    }

    private static Arbitrary<?> valueOf(Class<?> type) {
        if (type.isRecord()) {
            return valuesOf(type.getConstructors()[0].getParameterTypes()).map(values -> construct(type, values));
        }
        if (type == ByteBuf.class) {
            return Arbitraries.bytes()
                    .array(byte[].class)
                    .ofMinSize(1)
                    .ofMaxSize(50)
                    .map(Unpooled::wrappedBuffer);
        }
        if (type == String.class) {
            return Arbitraries.strings().withCharRange('\0', '\uffff').ofMaxLength(20);
        }
        return type.isArray()
                ? valueOf(type.getComponentType()).array(type).ofMaxSize(10)
                : Arbitraries.defaultFor(type);
    }
}
