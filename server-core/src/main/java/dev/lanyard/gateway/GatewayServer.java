package dev.lanyard.gateway;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.Problem;
import dev.lanyard.gateway.connector.GameConnector;
import dev.lanyard.gateway.connector.LocalGameConnector;
import dev.lanyard.gateway.connector.RedisGameConnector;
import dev.lanyard.gateway.discovery.Discovery;
import dev.lanyard.gateway.discovery.Listing;
import dev.lanyard.gateway.transport.Tls;
import dev.lanyard.gateway.web.WebServer;
import dev.lanyard.link.LinkKind;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.link.frames.LinkLimits;
import dev.lanyard.link.net.Transport;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Gives a {@link Gateway} its event loop, its ports and its connector. Apart from {@link #start}, call it on that loop. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a close that fails.
final class GatewayServer {
    private static final Logger LOG = LoggerFactory.getLogger(GatewayServer.class);

    private static final long NOTABLE_SUSPENSION_SECONDS = 2;

    /** Left to itself, the system takes megabytes for a slow client, where the panel cannot show them. */
    private static final int SOCKET_BUFFER_BYTES = 128 << 10;

    private static final int BACKLOG = 4096;

    final EventLoop loop;
    final Gateway gateway;

    private final Settings settings;
    private final ToChild.Configure configuration;

    private final Transport transport;

    private final GameConnector connector;
    private String name;

    private @Nullable Channel listener;

    GatewayServer(ToChild.Configure configuration, Parent parent) {
        this.configuration = configuration;
        settings = configuration.settings();
        name = configuration.name();

        transport = Transport.choose(settings);
        loop = transport.newLoop("gateway");
        boolean redis = LinkKind.of(settings) == LinkKind.REDIS;
        long id = LinkLimits.newGatewayId();
        gateway = new Gateway(
                settings,
                id,
                parent,
                ProcessClock.SYSTEM,
                loop,
                () -> requireNonNull(listener).config().setAutoRead(true));
        connector = redis
                ? new RedisGameConnector(configuration, id, loop, parent, gateway, called -> name = called)
                : new LocalGameConnector(this::server, id, configuration.secret(), parent, gateway);
    }

    /** Opens the port, or says why it cannot. Clients wait in the system's backlog until a game has linked. */
    Optional<Problem> start() {
        Path game = Path.of(configuration.game());
        Path data = Path.of(configuration.data());
        Consumer<Channel> accept;
        try {
            accept = gateway.start(
                    new WebServer(game, settings, ProcessClock.SYSTEM, WebServer.newDiskThreads()),
                    Tls.load(settings, data));
        } catch (Tls.UnusableException e) {
            return Optional.of(e.problem);
        }

        InetSocketAddress address = new InetSocketAddress(settings.get(Keys.BIND), settings.get(Keys.PORT));
        ChannelFuture players = server(accept)
                .option(ChannelOption.SO_BACKLOG, BACKLOG)
                .option(ChannelOption.AUTO_READ, false)
                .childOption(ChannelOption.ALLOW_HALF_CLOSURE, true)
                .childOption(ChannelOption.SO_SNDBUF, SOCKET_BUFFER_BYTES)
                .bind(address)
                .awaitUninterruptibly();
        if (!players.isSuccess()) {
            return Optional.of(explain(address, players.cause()));
        }
        listener = players.channel();
        if (settings.get(Keys.DISCOVERY)) {
            Discovery.start(
                    new InetSocketAddress(address.getAddress(), portOf(listener)),
                    () -> loop.submit(this::listing).syncUninterruptibly().getNow());
        }

        ProcessClock.SYSTEM.onResume(length -> {
            if (length.toSeconds() >= NOTABLE_SUSPENSION_SECONDS) {
                LOG.info("The gateway was suspended for {} s, which counts against no time limit", length.toSeconds());
            }
        });
        LOG.debug("The gateway uses the {} transport", transport.name());
        connector.open(portOf(players.channel()));
        return Optional.empty();
    }

    private Optional<Listing> listing() {
        return requireNonNull(listener).isOpen() ? gateway.listing(name) : Optional.empty();
    }

    private ServerBootstrap server(Consumer<Channel> accepted) {
        return new ServerBootstrap()
                .group(loop)
                .channel(transport.serverChannel())
                .childOption(ChannelOption.TCP_NODELAY, true)
                .childHandler(new ChannelInitializer<>() {
                    @Override
                    protected void initChannel(Channel channel) {
                        accepted.accept(channel);
                    }
                });
    }

    private static int portOf(Channel channel) {
        return ((InetSocketAddress) channel.localAddress()).getPort();
    }

    private static Problem explain(InetSocketAddress address, Throwable failure) {
        String detail = String.valueOf(failure.getMessage());
        if (detail.contains("in use")) {
            return new Problem(
                    "Port " + address.getPort() + " is in use.", "Choose another in Settings, or with --port.");
        }
        return new Problem(
                "Cannot listen on " + address.getHostString() + ":" + address.getPort() + " ("
                        + (address.isUnresolved() ? "unknown host" : detail) + ").",
                "Check " + Keys.BIND.key() + " and " + Keys.PORT.key() + " in Settings.");
    }

    void stop() {
        connector.retire();
        gateway.stop(requireNonNull(listener)::close);
    }
}
