package dev.lanyard.gateway.transport;

import dev.lanyard.admin.Disconnect;
import dev.lanyard.engine.protocol.Protocol;
import dev.lanyard.gateway.limits.Limits;
import dev.lanyard.gateway.limits.MemoryBudget;
import dev.lanyard.gateway.limits.Totals;
import dev.lanyard.gateway.netsim.NetworkSimulator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Every client's connection: the limits that they share, flushing, and the record of how they ended. */
public final class Connections {
    private static final Logger LOG = LoggerFactory.getLogger(Connections.class);
    private static final int REMEMBERED_DISCONNECTS = 200;

    final Limits limits;
    final Totals totals;
    final LongSupplier clock;
    final NetworkSimulator simulator;
    final MemoryBudget memory;

    private final Executor loop;
    private final Function<Connection, ConnectionHandler> handlers;
    private final Set<Connection> open = new LinkedHashSet<>();

    private final Deque<Connection> unflushed = new ArrayDeque<>();
    private final Deque<Disconnect> disconnects = new ArrayDeque<>();
    private final Runnable flush = this::flush;
    private long opened;

    /** Connections are numbered upwards from {@code base}. */
    public Connections(
            Limits limits,
            Totals totals,
            MemoryBudget memory,
            NetworkSimulator simulator,
            long base,
            LongSupplier clock,
            Executor loop,
            Function<Connection, ConnectionHandler> handlers) {
        opened = base;
        this.limits = limits;
        this.totals = totals;
        this.clock = clock;
        this.simulator = simulator;
        this.memory = memory;
        this.loop = loop;
        this.handlers = handlers;
    }

    /** Takes in a socket that has been silent since the given time. */
    Connection open(ConnectionLimiter.AcceptedSocket socket, Framing framing, Protocol protocol, long since) {
        Connection connection = new Connection(++opened, socket, this, framing, protocol, since, handlers);
        socket.memory().owner = connection;
        open.add(connection);
        socket.channel().closeFuture().addListener(closed -> open.remove(connection));
        LOG.debug("{} connected", connection.address());
        return connection;
    }

    void recordDisconnect(Connection connection, String cause) {
        String name = connection.shownName();
        if (disconnects.size() == REMEMBERED_DISCONNECTS) {
            disconnects.remove();
        }
        disconnects.add(new Disconnect(System.currentTimeMillis(), name, connection.address(), cause));
        if (name.isEmpty()) {
            LOG.info("{} disconnected: {}", connection.address(), cause);
        } else {
            LOG.atInfo().addKeyValue("player", name).log("{} ({}) disconnected: {}", name, connection.address(), cause);
        }
    }

    /** Flushes the connection when this turn of the event loop has read everything. */
    void flushSoon(Connection connection) {
        if (unflushed.isEmpty()) {
            loop.execute(flush);
        }
        unflushed.add(connection);
    }

    public void flush() {
        for (Connection next; (next = unflushed.poll()) != null; ) {
            next.flush();
        }
    }

    /** Applies the time limits to everyone. */
    public void check() {
        long now = clock.getAsLong();
        all().forEach(connection -> connection.check(now));
    }

    /** A copy, including those that are closing. */
    public List<Connection> all() {
        return List.copyOf(open);
    }

    public List<Connection> live() {
        return open.stream().filter(connection -> !connection.hasEnded()).toList();
    }

    public int players() {
        return (int) live().stream().filter(Connection::isPlayer).count();
    }

    /** Those that can still be sent something. */
    public List<Connection> reachable() {
        return open.stream().filter(Connection::isReachable).toList();
    }

    public long bufferedBytes() {
        return totals.bufferedBytes;
    }

    public List<Disconnect> disconnects() {
        return List.copyOf(disconnects);
    }
}
