package dev.lanyard.game.connector;

import static java.util.Objects.requireNonNull;

import dev.lanyard.game.loop.InlineOrQueueExecutor;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.link.frames.Hello;
import dev.lanyard.link.frames.LinkLimits;
import dev.lanyard.link.frames.LinkWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.nio.channels.ClosedSelectorException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The link on a loopback socket, to the one gateway that the same supervisor has started. The main loop waits on the
 * socket itself, and decodes a small batch itself, since waking another thread would take longer than that does.
 */
public final class LocalGatewayConnector implements GatewayConnector, LinkWriter, InputQueue.Source {
    private static final Logger LOG = LoggerFactory.getLogger(LocalGatewayConnector.class);

    private final CompletableFuture<Integer> port;
    private final Hello hello;
    private final InputQueue inputs;
    private final GatewayLink link = new GatewayLink(LinkLimits.NO_GATEWAY, true, this);
    private final Consumer<byte[]> taker = this::take;

    /** What it holds is within the gateway's window. */
    private final InlineOrQueueExecutor decoding = new InlineOrQueueExecutor(Integer.MAX_VALUE);

    private @Nullable LinkSocket socket;
    private @Nullable LinkDecoder decoder;
    private volatile boolean ended;

    public LocalGatewayConnector(CompletableFuture<Integer> port, Hello hello, InputQueue inputs) {
        this.port = port;
        this.hello = hello;
        this.inputs = inputs;
    }

    @Override
    public void connect() throws IOException {
        socket = new LinkSocket(port.join());
    }

    @Override
    public void start(LinkDecoder decoder, long world) {
        this.decoder = decoder;
        write(hello.in(world).encode());
        decoder.linked(link);
        inputs.waitOn(this);
        Daemons.start("decode", decoding::run);
    }

    @Override
    public void read(long nanos) {
        try {
            if (requireNonNull(socket).await(nanos)) {
                socket.read(taker);
            }
        } catch (IOException e) {
            inputs.waitOn(null);
            inOrder(0, () -> {
                if (!ended) {
                    LOG.warn("The link to the gateway has closed, so the game stops");
                    end();
                }
            });
        }
    }

    @Override
    public void wake() {
        requireNonNull(socket).wake();
    }

    private void take(byte[] batch) {
        inOrder(batch.length, () -> {
            boolean more = false;
            try {
                more = ended || requireNonNull(decoder).received(link, Unpooled.wrappedBuffer(batch));
            } finally {
                if (!more) {
                    end();
                }
            }
        });
    }

    private void inOrder(int bytes, Runnable work) {
        if (!decoding.didAtOnce(bytes, work)) {
            decoding.offer(work);
        }
    }

    private void end() {
        ended = true;
        requireNonNull(decoder).end();
    }

    @Override
    public void finish() {
        // The gateway has been told too, and says when.
    }

    @Override
    public void write(ByteBuf batch) {
        try {
            requireNonNull(socket).write(batch);
        } catch (IOException | ClosedSelectorException gatewayGone) {
            // Reading shows it too, and stops the game.
        }
    }

    @Override
    public void close() {
        org.apache.commons.io.IOUtils.closeQuietly(socket);
    }
}
