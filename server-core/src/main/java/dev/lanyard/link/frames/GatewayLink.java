package dev.lanyard.link.frames;

import dev.lanyard.engine.protocol.Frame;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.HashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * The game's end of one link: the batch that is being filled with output, and with the outcomes of the requests that
 * caused it. A gateway that links again gets a new one, so nothing meant for the broken link reaches it.
 */
public final class GatewayLink {
    private static final LinkWriter DISCARD = new LinkWriter() {
        @Override
        public void write(ByteBuf batch) {}

        @Override
        public void close() {}
    };

    /** The same for all the links of one gateway process. */
    public final long gateway;

    /** Whether this is the loopback link, beside which there is never another. */
    public final boolean local;

    public final LinkWriter writer;
    /** The number that the gateway gives the next request which the main loop takes from this link. */
    public long nextRequest;

    /** Whether the gateway has said how far it had come, and has been sent what it can be of the rest. */
    public boolean resumed;

    /** Whether the gateway has had all the output of the requests that were taken before this link. */
    public boolean caughtUp;

    /** The number of a request that the last game process could not finish; -1 if there is none. */
    public long fatalRequest = -1;

    private ByteBuf buffer = Unpooled.buffer();
    private GatewayBatch batch = new GatewayBatch(buffer);
    private boolean open = true;
    private int frames;
    private int handled;
    private int refused;
    private int failed;

    public GatewayLink(long gateway, boolean local, LinkWriter writer) {
        this.local = local;
        this.gateway = gateway;
        this.writer = writer;
    }

    /** A closed link, for players who have no gateway. */
    public static GatewayLink nowhere() {
        return closed(LinkLimits.NO_GATEWAY);
    }

    /** A closed link, for the sessions of a gateway that is not linked. */
    public static GatewayLink closed(long gateway) {
        GatewayLink link = new GatewayLink(gateway, false, DISCARD);
        link.close();
        return link;
    }

    /** Where to write the next frame. */
    public ToGateway next() {
        if (!open) {
            clear();
        }
        frames++;
        return batch;
    }

    /** Sends to these sessions of this gateway. */
    public void send(long[] sessions, Frame frame) {
        ByteBuf body = Unpooled.wrappedBuffer(frame.body());
        if (sessions.length == 1) {
            next().send(sessions[0], frame.id(), body, 0, frame.body().length);
        } else if (sessions.length > 1) {
            next().sendToMany(sessions, frame.id(), body, 0, frame.body().length);
        }
    }

    /** Groups the sessions by link, in their order, and hands each group to the receiver. */
    public static void share(
            long[] sessions, LongFunction<GatewayLink> linkOf, BiConsumer<GatewayLink, long[]> receiver) {
        Map<GatewayLink, LongStream.Builder> shares = new HashMap<>(4);
        for (long session : sessions) {
            shares.computeIfAbsent(linkOf.apply(session), link -> LongStream.builder())
                    .add(session);
        }
        shares.forEach((link, own) -> receiver.accept(link, own.build().toArray()));
    }

    public void handled() {
        handled++;
    }

    public void refused() {
        refused++;
    }

    public void failed() {
        failed++;
    }

    public int bytes() {
        return batch.size();
    }

    public int frames() {
        return frames;
    }

    /**
     * The batch so far, with its acknowledgement; null if there is nothing to say.
     *
     * @param outputs for {@link ToGateway#upTo}, which is left out if it is negative
     */
    public @Nullable ByteBuf take(long outputs) {
        if (handled + refused + failed > 0) {
            batch.acknowledge(handled, refused, failed);
            handled = 0;
            refused = 0;
            failed = 0;
        }
        if (batch.size() == 0) {
            return null;
        }
        if (outputs >= 0) {
            batch.upTo(outputs);
        }
        ByteBuf sealed = Unpooled.wrappedBuffer(ByteBufUtil.getBytes(batch.seal()));
        clear();
        return sealed;
    }

    private void clear() {
        frames = 0;
        buffer = buffer.capacity() > 4 * LinkLimits.FULL_BATCH_BYTES ? Unpooled.buffer() : buffer.clear();
        batch = new GatewayBatch(buffer);
    }

    public boolean isOpen() {
        return open;
    }

    /** From now on, what is written here is dropped. */
    public void close() {
        open = false;
    }
}
