package dev.lanyard.gateway;

import dev.lanyard.engine.protocol.Protocol;
import dev.lanyard.gateway.Admission.Visitor;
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
import java.util.function.Supplier;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps new sockets until their first bytes show what they speak, and then hands each to its transport. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a close that fails.
final class ProtocolDetector {
    private static final Logger LOG = LoggerFactory.getLogger(ProtocolDetector.class);
    private static final int TURNED_AWAY_PATIENCE_SECONDS = 1;

    private final Connections connections;
    private final Relay relay;
    private final Supplier<Protocol> protocol;
    private final WebServer web;
    private final @Nullable Tls tls;
    private final Admission admission;
    private final PageOrigins origins = new PageOrigins();
    private final Set<Arrival> undecided = new LinkedHashSet<>();
    private boolean warnedOfTls;

    ProtocolDetector(
            Connections connections, Relay relay, Supplier<Protocol> protocol, WebServer web, @Nullable Tls tls) {
        this.connections = connections;
        this.relay = relay;
        this.protocol = protocol;
        this.web = web;
        this.tls = tls;
        admission = new Admission(connections.limits, connections.memory);
    }

    void accept(Channel channel) {
        Visitor visitor = admission.admit(channel);
        if (visitor != null) {
            channel.pipeline().addLast(new Arrival(visitor, null));
        }
    }

    /** Stops waiting for those whose time is up. The connections' own check then finds them silent for too long. */
    void check() {
        long now = connections.clock.getAsLong();
        undecided.stream()
                .filter(arrival -> now - arrival.since >= arrival.patience())
                .toList()
                .forEach(Arrival::giveUp);
    }

    /** Stops waiting for anyone, so that silent clients too hear of the shutdown. */
    void close() {
        List.copyOf(undecided).forEach(Arrival::giveUp);
    }

    private Connection open(Visitor visitor, Framing framing, long since) {
        Connection connection = connections.open(visitor, framing, protocol.get(), since);
        Intake intake = new Intake(connection, connections, relay);
        visitor.channel()
                .pipeline()
                .addLast(Connection.READER, framing.newReader(intake))
                .addLast(new ConnectionEnd(connection));
        connection.followWeather();
        Setting<Integer> exceeded = visitor.exceeded();
        if (exceeded != null) {
            String cause = "too many connections (" + exceeded.key() + ")";
            connection.close(Codes.BUSY, "The server has " + cause + ".", cause);
        }
        return connection;
    }

    /** Warns once, because browsers try TLS unasked and come back again and again. */
    private void tlsFailed(Visitor visitor, String why) {
        LOG.atLevel(warnedOfTls ? org.slf4j.event.Level.DEBUG : org.slf4j.event.Level.WARN)
                .log("{} tried TLS, but {}", NetUtil.toSocketAddressString(visitor.remote()), why);
        warnedOfTls = true;
    }

    private final class Arrival extends ByteToMessageDecoder {
        private final Visitor visitor;
        private final @Nullable SslHandler encryption;
        private final long since = connections.clock.getAsLong();

        Arrival(Visitor visitor, @Nullable SslHandler encryption) {
            this.visitor = visitor;
            this.encryption = encryption;
        }

        long patience() {
            Limits limits = connections.limits;
            return TimeUnit.SECONDS.toNanos(
                    visitor.exceeded() != null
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
                web.serve(
                        context.channel(), visitor.exceeded(), visitor.memory().newGauge(), this::openWebSocket);
            } else if (opening == Opening.FRAMES || encryption != null) {
                open(visitor, Framing.STREAM, since);
            } else if (tls != null) {
                SslHandler handler = tls.newHandler(context.alloc(), visitor.memory());
                context.pipeline().addLast(handler, new Arrival(visitor, handler));
            } else {
                tlsFailed(visitor, "the server has no certificate (" + Keys.TLS_CERTIFICATE.key() + ")");
                in.skipBytes(in.readableBytes());
                context.close();
                return;
            }
            context.pipeline().remove(this);
        }

        private void openWebSocket(HttpHeaders request) {
            Connection connection = open(visitor, Framing.WEB_SOCKET, connections.clock.getAsLong());
            connection.site = origins.siteOf(request, tls != null && encryption != null ? tls.names : List.of());
        }

        /**
         * Every other transport speaks first, so one that has said nothing is a stream, and gets a notice. Or it is the
         * spare socket of a browser, which would take a notice for the answer to its next request.
         */
        void giveUp() {
            Channel channel = visitor.channel();
            boolean silent = actualReadableBytes() == 0
                    && (encryption == null || encryption.handshakeFuture().isSuccess());
            if (silent
                    && channel.isActive()
                    && !web.hasBrowserAt(visitor.remote().getAddress())) {
                open(visitor, Framing.STREAM, since);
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
                        visitor,
                        "the handshake failed: "
                                + (refusal instanceof NotSslRecordException ? "not TLS" : refusal.getMessage()));
            } else if (!(failure instanceof IOException)) {
                LOG.error("The gateway failed on {}", visitor.remote(), failure);
            }
            context.close();
        }
    }
}
