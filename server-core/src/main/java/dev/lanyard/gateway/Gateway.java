package dev.lanyard.gateway;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Traffic;
import dev.lanyard.engine.protocol.Protocol;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.gateway.discovery.Discovery;
import dev.lanyard.gateway.discovery.Listing;
import dev.lanyard.gateway.web.WebServer;
import dev.lanyard.link.LinkKind;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.link.frames.LinkLimits;
import dev.lanyard.link.net.Transport;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.wire.Codes;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.EventLoop;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Puts the gateway's parts together on one event loop. Apart from {@link #start}, call it on that loop. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a close that fails.
final class Gateway implements GameConnector.Listener {
    private static final Logger LOG = LoggerFactory.getLogger(Gateway.class);
    private static final long CHECK_MILLIS = 500;
    private static final long NOTABLE_SUSPENSION_SECONDS = 2;

    /** Left to itself, the system takes megabytes for a slow client, where the panel cannot show them. */
    private static final int SOCKET_BUFFER_BYTES = 128 << 10;

    private static final int BACKLOG = 4096;

    final EventLoop loop;

    private final Settings settings;
    private final ToChild.Configure configuration;
    private final Parent parent;
    private final Transport transport;
    private final Totals totals = new Totals();
    private final Relay relay;
    private final Connections connections;
    private final OrderedShutdown shutdown;
    private final GameConnector connector;
    private String name;
    private @Nullable ProtocolDetector reception;
    private @Nullable Channel listener;

    private @Nullable Protocol protocol;

    Gateway(ToChild.Configure configuration, Parent parent) {
        this.configuration = configuration;
        settings = configuration.settings();
        name = configuration.name();
        this.parent = parent;
        transport = Transport.choose(settings);
        loop = transport.newLoop("gateway");
        Limits limits = Limits.of(settings);
        boolean redis = LinkKind.of(settings) == LinkKind.REDIS;
        long id = redis ? LinkLimits.newGatewayId() : LinkLimits.LOCAL_GATEWAY;
        relay = new Relay(limits, totals, LinkLimits.sessionBase(id), loop);
        connections = new Connections(
                limits, totals, LinkLimits.sessionBase(id), ProcessClock.SYSTEM::nanos, loop, relay::ended);
        shutdown = new OrderedShutdown(settings, parent, loop, relay, connections);
        connector = redis
                ? new RedisGameConnector(configuration, id, loop, parent, relay, this, called -> name = called)
                : new LocalGameConnector(this::server, configuration.secret(), parent, relay, this);
    }

    /** Opens the port, or says why it cannot. Clients wait in the system's backlog until a game has linked. */
    Optional<Problem> start() {
        Path game = Path.of(configuration.game());
        Path data = Path.of(configuration.data());
        ProtocolDetector playerInfos;
        try {
            playerInfos = new ProtocolDetector(
                    connections,
                    relay,
                    () -> requireNonNull(protocol),
                    new WebServer(game, settings),
                    Tls.load(settings, data));
        } catch (Tls.UnusableException e) {
            return Optional.of(e.problem);
        }
        reception = playerInfos;
        InetSocketAddress address = new InetSocketAddress(settings.get(Keys.BIND), settings.get(Keys.PORT));
        ChannelFuture players = server(playerInfos::accept)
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

        loop.scheduleWithFixedDelay(
                () -> {
                    playerInfos.check();
                    connections.check();
                    relay.check(ProcessClock.SYSTEM.nanos());
                },
                CHECK_MILLIS,
                CHECK_MILLIS,
                TimeUnit.MILLISECONDS);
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
        return protocol == null || !requireNonNull(listener).isOpen()
                ? Optional.empty()
                : Optional.of(new Listing(name, protocol.kind(), players()));
    }

    private int players() {
        return (int) connections.live().stream()
                .filter(connection -> connection.session.isLoggedIn())
                .count();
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

    static int portOf(Channel channel) {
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

    @Override
    public void linked(GameLink game, ProtocolKind kind, boolean restarted) {
        speak(kind);
        relay.linked(game, restarted);
        requireNonNull(listener).config().setAutoRead(true);
    }

    /** Takes up the new game's protocol. Clients of another one, and what they have sent, mean nothing to it. */
    private void speak(ProtocolKind kind) {
        if (protocol != null && protocol.kind() == kind) {
            return;
        }
        protocol = kind.newProtocol();
        String cause = "the game changed its protocol to " + kind;
        relay.sessions.oldestFirst().forEach(relay.departures::expel);
        for (Connection connection : connections.reachable()) {
            connection.close(Codes.KICKED, "You were disconnected because " + cause + ".", cause);
        }
        relay.resume();
    }

    @Override
    public void unlinked(String reason) {
        relay.unlinked(reason);
        shutdown.gameGone();
    }

    void releaseGame() {
        relay.release();
    }

    void stop() {
        connector.retire();
        requireNonNull(reception).close();
        shutdown.begin(requireNonNull(listener));
    }

    Reply execute(Command command) {
        if (command instanceof Command.Watch watch) {
            return Reply.with(relay.tap.look(watch.filter()));
        }
        if (command instanceof Command.Lag lag) {
            return new NetworkCommands(connections, relay.sessions).execute(lag);
        }
        if (command instanceof Command.Outage outage) {
            return new NetworkCommands(connections, relay.sessions).execute(outage);
        }
        return new PlayerCommands(relay).execute(command);
    }

    FromChild.GatewayReport report(long number) {
        connections.flush(); // What this turn was about to write is no backlog.
        long now = connections.clock.getAsLong();
        List<PlayerStatus> players = connections.live().stream()
                .map(connection -> connection.status(now))
                .toList();
        Traffic traffic = new Traffic(
                players.size(),
                players(),
                totals.messagesIn,
                totals.messagesOut,
                totals.bytesIn,
                totals.bytesOut,
                totals.bufferedBytes,
                totals.heldBytes);
        return new FromChild.GatewayReport(
                number,
                parent.memoryBytes(),
                players,
                relay.sessions.dropped(),
                relay.requests(),
                traffic,
                connections.disconnects(),
                relay.pauses.isInDebugger());
    }
}
