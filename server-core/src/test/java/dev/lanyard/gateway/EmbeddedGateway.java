package dev.lanyard.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.engine.protocol.LoginReply;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.gateway.web.WebServer;
import dev.lanyard.harness.WebSockets;
import dev.lanyard.harness.WireClient;
import dev.lanyard.link.frames.GameBatch;
import dev.lanyard.link.frames.LinkLimits;
import dev.lanyard.link.frames.ToGame;
import dev.lanyard.settings.Settings;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelOutboundHandlerAdapter;
import io.netty.channel.ChannelPromise;
import io.netty.channel.embedded.EmbeddedChannel;
import io.netty.channel.socket.ChannelInputShutdownEvent;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.SocketAddress;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** A gateway for JSON with no sockets and no threads. The test plays the game, and moves the clock. */
final class EmbeddedGateway {
    final Connections connections;
    final Relay relay;

    /** What the game says. Follow it with {@link #settle}. */
    final GameOutput game;

    /** The frames that the game has been sent, such as {@code login 1}: each kind with its session. */
    final List<String> toGame = new ArrayList<>();

    private final EmbeddedChannel loop = new EmbeddedChannel();
    private final ProtocolDetector reception;
    private long nanos;
    private long logins;

    EmbeddedGateway(Settings settings) {
        Limits limits = Limits.of(settings);
        Totals totals = new Totals();
        relay = new Relay(limits, totals, 0, loop.eventLoop());
        connections = new Connections(limits, totals, 0, () -> nanos, loop.eventLoop(), relay::ended);
        game = new GameOutput(relay);
        reception = new ProtocolDetector(
                connections, relay, ProtocolKind.JSON::newProtocol, new WebServer(Path.of("absent"), settings), null);
    }

    EmbeddedGateway linked() {
        ToGame listener = (ToGame) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ToGame.class}, (proxy, method, arguments) -> {
                    toGame.add(method.getName() + (arguments == null ? "" : " " + arguments[0]));
                    return null;
                });
        GameLink link = new GameLink(
                loop.eventLoop(),
                batch -> {
                    GameBatch.read(batch.skipBytes(LinkLimits.HEADER_BYTES), listener);
                    batch.release();
                },
                () -> "");
        relay.linked(link, false);
        settle();
        return this;
    }

    /** Ends a batch of the game's, and a turn of the event loop. */
    void settle() {
        relay.resume();
        loop.runPendingTasks();
    }

    void passSeconds(int seconds) {
        for (int half = 0; half < 2 * seconds; half++) {
            nanos += TimeUnit.MILLISECONDS.toNanos(500);
            connections.check();
            settle();
        }
    }

    Client connect() {
        Client client = new Client();
        reception.accept(client);
        return client;
    }

    Client connectWebSocket() {
        return connect().send(WebSockets.REQUEST);
    }

    static String login(String name) {
        return WireClient.frame(1, "uid", name, "loginOrOut", 1);
    }

    Client player(String name) {
        Client client = connect().send(login(name));
        admit(name);
        return client;
    }

    /** Accepts the oldest login that the test has not yet accepted. Sessions are numbered from 1. */
    void admit(String name) {
        logins++;
        game.loginAnswered(logins, new LoginReply(0, "", name, "token", false, 0), logins);
        settle();
    }

    void send(long session, String body) {
        game.send(session, 10, Unpooled.copiedBuffer(body, UTF_8), 0, body.length());
        settle();
    }

    /** One socket. */
    final class Client extends EmbeddedChannel {
        private final List<Runnable> unread = new ArrayList<>();

        @Override
        protected SocketAddress remoteAddress0() {
            return new InetSocketAddress(InetAddress.getLoopbackAddress(), 1);
        }

        Client send(String text) {
            return send(text.getBytes(UTF_8));
        }

        /** The bytes arrive as from a socket, in buffers of 64 KiB however few they are. */
        Client send(byte[] bytes) {
            int size = 64 << 10;
            for (int at = 0; at < bytes.length && isOpen(); at += size) {
                writeInbound(Unpooled.buffer(size).writeBytes(bytes, at, Math.min(size, bytes.length - at)));
            }
            loop.runPendingTasks();
            return this;
        }

        Client closeSendingSide() {
            pipeline().fireUserEventTriggered(ChannelInputShutdownEvent.INSTANCE);
            loop.runPendingTasks();
            return this;
        }

        /** From now on a write takes until {@link #readOneWrite}. */
        Client stopReading() {
            pipeline().addFirst(new ChannelOutboundHandlerAdapter() {
                @Override
                public void write(ChannelHandlerContext context, Object message, ChannelPromise promise) {
                    unread.add(() -> context.writeAndFlush(message, promise).syncUninterruptibly());
                }
            });
            return this;
        }

        void readOneWrite() {
            unread.remove(0).run();
            settle();
        }

        /** What has come since the last call. */
        String received() {
            StringBuilder text = new StringBuilder();
            for (ByteBuf next; (next = readOutbound()) != null; next.release()) {
                text.append(next.toString(UTF_8));
            }
            return text.toString();
        }
    }
}
