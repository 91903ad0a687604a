package dev.lanyard.game.connector;

import static java.util.Objects.requireNonNull;

import dev.lanyard.game.loop.InlineOrQueueExecutor;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.link.frames.Hello;
import dev.lanyard.link.frames.LinkWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.IOException;
import java.nio.channels.ClosedSelectorException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * The link on a loopback socket, to the gateway that the same supervisor has started, and to the next if that one dies.
 * The main loop waits on the socket itself, and decodes a small batch itself, since waking another thread would take
 * longer than that does.
 */
public final class LocalGatewayConnector implements GatewayConnector {
    private static final Logger LOG = LoggerFactory.getLogger(LocalGatewayConnector.class);

    private final InputQueue inputs;

    /** What it holds is within the gateway's window. */
    private final InlineOrQueueExecutor decoding = new InlineOrQueueExecutor(Integer.MAX_VALUE);

    /** The newest gateway, until it has been tried. */
    private final AtomicReference<ToChild.@Nullable Connect> untried = new AtomicReference<>();

    private final CompletableFuture<Void> anyFound = new CompletableFuture<>();
    private Hello hello;
    private volatile @Nullable LinkDecoder decoder;
    private volatile @Nullable Link current;
    private volatile boolean finishing;
    private volatile boolean ended;

    public LocalGatewayConnector(Hello hello, InputQueue inputs) {
        this.hello = hello;
        this.inputs = inputs;
    }

    @Override
    public void found(ToChild.Connect gateway) {
        untried.set(gateway);
        anyFound.complete(null);
        if (decoder != null) {
            inputs.urgently().execute(this::advance);
        }
    }

    @Override
    public void connect() {
        anyFound.join();
    }

    @Override
    public void start(LinkDecoder receiver, long world) {
        hello = hello.in(world);
        decoder = receiver;
        Daemons.start("decode", decoding::run);
        advance();
    }

    /** A gateway that has the link has been told too, and says when. */
    @Override
    public void finish() {
        finishing = true;
        inputs.urgently().execute(this::advance);
    }

    /** On the main loop: ends the game or links to the next gateway, if the time for either has come. */
    private void advance() {
        Link link = current;
        if (finishing && (link == null || !link.heard)) {
            inOrder(0, this::end);
        } else if (link == null && !ended) {
            ToChild.Connect gateway = untried.getAndSet(null);
            if (gateway != null) {
                linkTo(gateway);
            }
        }
    }

    private void linkTo(ToChild.Connect gateway) {
        try {
            Link link = new Link(gateway.gateway(), new LinkSocket(gateway.linkPort()));
            current = link;
            link.write(hello.encode());
            inOrder(0, () -> requireNonNull(decoder).linked(link.gatewayLink));
            inputs.waitOn(link);
        } catch (IOException e) {
            LOG.warn("The gateway cannot be reached ({}), so the game waits for the next", e.getMessage());
        }
    }

    private void inOrder(int bytes, Runnable work) {
        if (!decoding.didAtOnce(bytes, work)) {
            decoding.offer(work);
        }
    }

    private void end() {
        if (!ended) {
            ended = true;
            requireNonNull(decoder).end();
        }
    }

    @Override
    public void close() {
        Link link = current;
        if (link != null) {
            link.close();
        }
    }

    private final class Link implements LinkWriter, InputQueue.Source {
        final GatewayLink gatewayLink;

        /** Whether the gateway has shown that it knows of this link. */
        boolean heard;

        private final LinkSocket socket;
        private final Consumer<byte[]> taker = this::take;

        Link(long gateway, LinkSocket socket) {
            this.socket = socket;
            gatewayLink = new GatewayLink(gateway, true, this);
        }

        @Override
        public void read(long nanos) {
            try {
                if (socket.await(nanos)) {
                    socket.read(taker);
                }
            } catch (IOException e) {
                inputs.waitOn(null);
                current = null;
                close();
                inOrder(0, this::lost);
                advance();
            }
        }

        private void lost() {
            if (!ended && !finishing) {
                LOG.warn("The link to the gateway has closed. The game goes on, and its players are dropped");
                requireNonNull(decoder).lost(gatewayLink);
            }
        }

        @Override
        public void wake() {
            socket.wake();
        }

        private void take(byte[] batch) {
            heard = true;
            inOrder(batch.length, () -> {
                boolean more = false;
                try {
                    more = ended || requireNonNull(decoder).received(gatewayLink, Unpooled.wrappedBuffer(batch));
                } finally {
                    if (!more) {
                        end();
                    }
                }
            });
        }

        @Override
        public void write(ByteBuf batch) {
            try {
                socket.write(batch);
            } catch (IOException | ClosedSelectorException gatewayGone) {
                // Reading shows it too.
            }
        }

        @Override
        public void close() {
            org.apache.commons.io.IOUtils.closeQuietly(socket);
        }
    }
}
