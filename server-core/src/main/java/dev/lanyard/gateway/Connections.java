package dev.lanyard.gateway;

import dev.lanyard.admin.Disconnect;
import dev.lanyard.engine.protocol.Protocol;
import dev.lanyard.gateway.netsim.NetworkSimulator;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Every client's connection: the limits that they share, flushing, and the record of how they ended. */
final class Connections {
    private static final Logger LOG = LoggerFactory.getLogger(Connections.class);
    private static final int REMEMBERED_DISCONNECTS = 200;

    final Limits limits;
    final Totals totals;
    final LongSupplier clock;
    final NetworkSimulator simulator;
    final MemoryBudget memory;

    private final Executor loop;
    private final Consumer<Session> onEnded;
    private final Set<Connection> open = new LinkedHashSet<>();

    private final Deque<Connection> unflushed = new ArrayDeque<>();
    private final Deque<Disconnect> disconnects = new ArrayDeque<>();
    private final Runnable flush = this::flush;
    private long opened;

    /** Connections are numbered upwards from {@code base}. */
    Connections(Limits limits, Totals totals, long base, LongSupplier clock, Executor loop, Consumer<Session> onEnded) {
        opened = base;
        this.limits = limits;
        this.totals = totals;
        this.clock = clock;
        simulator = new NetworkSimulator(clock);
        memory = new MemoryBudget(limits.buffersBytes());
        this.loop = loop;
        this.onEnded = onEnded;
    }

    /** Takes in a socket that has been silent since the given time. */
    Connection open(Admission.Visitor visitor, Framing framing, Protocol protocol, long since) {
        Connection connection = new Connection(++opened, visitor, this, framing, protocol, since);
        visitor.memory().owner = connection;
        open.add(connection);
        visitor.channel().closeFuture().addListener(closed -> open.remove(connection));
        LOG.debug("{} connected", connection.address());
        return connection;
    }

    void ended(Connection connection, String cause) {
        String name = connection.session.shownName();
        if (disconnects.size() == REMEMBERED_DISCONNECTS) {
            disconnects.remove();
        }
        disconnects.add(new Disconnect(System.currentTimeMillis(), name, connection.address(), cause));
        if (name.isEmpty()) {
            LOG.info("{} disconnected: {}", connection.address(), cause);
        } else {
            LOG.atInfo().addKeyValue("player", name).log("{} ({}) disconnected: {}", name, connection.address(), cause);
        }
        onEnded.accept(connection.session);
    }

    /** A connection that had ended, but was still sent its answers, is sent no more. */
    void answered(Connection connection) {
        onEnded.accept(connection.session);
    }

    /** Flushes the connection when this turn of the event loop has read everything. */
    void flushSoon(Connection connection) {
        if (unflushed.isEmpty()) {
            loop.execute(flush);
        }
        unflushed.add(connection);
    }

    void flush() {
        for (Connection next; (next = unflushed.poll()) != null; ) {
            next.flush();
        }
    }

    /** Applies the time limits to everyone. */
    void check() {
        long now = clock.getAsLong();
        all().forEach(connection -> connection.check(now));
    }

    /** A copy, including those that are closing. */
    List<Connection> all() {
        return List.copyOf(open);
    }

    List<Connection> live() {
        return open.stream().filter(connection -> !connection.hasEnded()).toList();
    }

    /** Those that can still be sent something. */
    List<Connection> reachable() {
        return open.stream()
                .filter(connection -> !connection.hasEnded() || connection.isAnswering())
                .toList();
    }

    List<Disconnect> disconnects() {
        return List.copyOf(disconnects);
    }
}
