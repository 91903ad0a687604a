package dev.lanyard.gateway.transport;

import dev.lanyard.engine.protocol.Protocol;
import dev.lanyard.gateway.limits.Limits;
import dev.lanyard.gateway.transport.ConnectionLimiter.AcceptedSocket;
import dev.lanyard.gateway.web.PageOrigins;
import dev.lanyard.gateway.web.WebServer;
import dev.lanyard.link.net.Transport;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Setting;
import dev.lanyard.wire.Codes;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.handler.codec.ByteToMessageDecoder;
import io.netty.handler.codec.http.HttpHeaders;
import io.netty.handler.ssl.NotSslRecordException;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.NetUtil;
import java.io.IOException;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps new sockets until their first bytes show what they speak, and then hands each to its transport. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a close that fails.
public final class ProtocolDetector {
    private static final Logger LOG = LoggerFactory.getLogger(ProtocolDetector.class);
    private static final int TURNED_AWAY_PATIENCE_SECONDS = 1;

    private final Connections connections;
    private final Limits limits;
    private final LongSupplier clock;
    private final Supplier<Protocol> protocol;
    private final WebServer web;
    private final @Nullable Tls tls;
    private final ConnectionLimiter limiter;
    private final PageOrigins origins = new PageOrigins();
    private final Set<Detector> undecided = new LinkedHashSet<>();
    private boolean warnedOfTls;

    public ProtocolDetector(
            Connections connections,
            ConnectionLimiter limiter,
            Limits limits,
            LongSupplier clock,
            Supplier<Protocol> protocol,
            WebServer web,
            @Nullable Tls tls) {
        this.connections = connections;
        this.limits = limits;
        this.clock = clock;
        this.protocol = protocol;
        this.web = web;
        this.tls = tls;
        this.limiter = limiter;
    }

    public void accept(Channel channel) {
        AcceptedSocket socket = limiter.admit(channel);
        if (socket != null) {
            channel.pipeline().addLast(new Detector(socket, null));
        }
    }

    /** Stops waiting for those whose time is up. The connections' own check then finds them silent for too long. */
    public void check() {
        long now = clock.getAsLong();
        undecided.stream()
                .filter(detector -> now - detector.since >= detector.patience())
                .toList()
                .forEach(Detector::giveUp);
    }

    /** Stops waiting for anyone, so that silent clients too hear of the shutdown. */
    public void close() {
        List.copyOf(undecided).forEach(Detector::giveUp);
    }

    private Connection open(AcceptedSocket socket, Framing framing, long since) {
        Connection connection = connections.open(socket, framing, protocol.get(), since);

        socket.channel()
                .pipeline()
                .addLast(Connection.READER, framing.newReader(connection))
                .addLast(new ConnectionEnd(connection));
        connection.updateImpairment();
        Setting<Integer> exceeded = socket.exceeded();
        if (exceeded != null) {
            String cause = "too many connections (" + exceeded.key() + ")";
            connection.close(Codes.BUSY, "The server has " + cause + ".", cause);
        }
        return connection;
    }

    /** Warns once, because browsers try TLS unasked and come back again and again. */
    private void tlsFailed(AcceptedSocket socket, String why) {
        LOG.atLevel(warnedOfTls ? org.slf4j.event.Level.DEBUG : org.slf4j.event.Level.WARN)
                .log("{} tried TLS, but {}", NetUtil.toSocketAddressString(socket.remote()), why);
        warnedOfTls = true;
    }

    private final class Detector extends ByteToMessageDecoder {
        private final AcceptedSocket socket;
        private final @Nullable SslHandler encryption;
        private final long since = clock.getAsLong();

        Detector(AcceptedSocket socket, @Nullable SslHandler encryption) {
            this.socket = socket;
            this.encryption = encryption;
        }

        long patience() {

            return TimeUnit.SECONDS.toNanos(
                    socket.exceeded() != null
                            ? TURNED_AWAY_PATIENCE_SECONDS
                            : Math.min(limits.idleSeconds(), limits.loginSeconds()));
        }

        @Override
        public void handlerAdded(ChannelHandlerContext context) {
            undecided.add(this);
        }

        @Override
        protected void handlerRemoved0(ChannelHandlerContext context) {
            undecided.remove(this);
        }

        @Override
        protected void decode(ChannelHandlerContext context, ByteBuf in, List<Object> unused) {
            Opening opening = Opening.of(in);
            if (opening == Opening.UNDECIDED) {
                return;
            }
            if (opening == Opening.HTTP) {
                web.serve(context.channel(), socket.exceeded(), socket.memory().newGauge(), this::openWebSocket);
            } else if (opening == Opening.FRAMES || encryption != null) {
                open(socket, Framing.STREAM, since);
            } else if (tls != null) {
                SslHandler handler = tls.newHandler(context.alloc(), socket.memory());
                context.pipeline().addLast(handler, new Detector(socket, handler));
            } else {
                tlsFailed(socket, "the server has no certificate (" + Keys.TLS_CERTIFICATE.key() + ")");
                in.skipBytes(in.readableBytes());
                context.close();
                return;
            }
            context.pipeline().remove(this);
        }

        private void openWebSocket(HttpHeaders request) {
            Connection connection = open(socket, Framing.WEB_SOCKET, clock.getAsLong());
            connection.site = origins.siteOf(request, tls != null && encryption != null ? tls.names : List.of());
        }

        /**
         * TLS and HTTP clients speak first, so a silent socket is taken for a stream, and gets a notice. Not so if a
         * browser is at its address: a spare socket of that would take the notice for the answer to its next request.
         */
        void giveUp() {
            Channel channel = socket.channel();
            boolean silent = actualReadableBytes() == 0
                    && (encryption == null || encryption.handshakeFuture().isSuccess());
            if (silent
                    && channel.isActive()
                    && !web.hasBrowserAt(socket.remote().getAddress())) {
                open(socket, Framing.STREAM, since);
                channel.pipeline().remove(this);
            } else {
                channel.close();
            }
        }

        /** It has sent too little to be answered. */
        @Override
        public void userEventTriggered(ChannelHandlerContext context, Object event) {
            if (Transport.endsInput(event)) {
                context.close();
            }
        }

        @Override
        public void exceptionCaught(ChannelHandlerContext context, Throwable failure) {
            if (failure.getCause() instanceof SSLException refusal) {
                // The words for a record that is not TLS include all of its bytes.
                tlsFailed(
                        socket,
                        "the handshake failed: "
                                + (refusal instanceof NotSslRecordException ? "not TLS" : refusal.getMessage()));
            } else if (!(failure instanceof IOException)) {
                LOG.error("The gateway failed on {}", socket.remote(), failure);
            }
            context.close();
        }
    }
}
