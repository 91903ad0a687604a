package dev.lanyard.supervisor.cluster;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.link.control.ControlCodec;
import dev.lanyard.link.logs.LogQueue;
import dev.lanyard.link.net.Transport;
import dev.lanyard.link.redis.RedisBus;
import dev.lanyard.settings.Settings;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.supervisor.logs.MergedLog;
import dev.lanyard.supervisor.loop.SupervisorLoop;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.helpers.NOPLogger;

/**
 * This supervisor's connection to Redis. It finds the others, answers them, and passes log lines to the one with the game.
 * Supervisors do this, not their children, so that it works while a child is down or on a breakpoint.
 */
@SuppressWarnings("FutureReturnValueIgnored") // Whoever misses an answer stops waiting for it.
final class Membership implements RedisBus.Watcher {
    private static final String EVERYONE = "lanyard:nodes";
    private static final int MAX_NODES = 1000;

    private final String id = UUID.randomUUID().toString();
    private final Launch launch;
    private final SupervisorLoop loop;
    private final MergedLog log;
    private final LocalNode local;
    private final Function<Command, CompletableFuture<Reply>> commands;
    private final RedisBus bus;
    private final Map<String, Node> nodes = new ConcurrentHashMap<>();

    /** Lines wait here until there is a game's supervisor to take them. */
    private final LogQueue unsent = new LogQueue();

    private final Runnable stopLogging;
    private int ticks;

    Membership(
            Settings settings,
            Launch launch,
            SupervisorLoop loop,
            MergedLog log,
            LocalNode local,
            Function<Command, CompletableFuture<Reply>> commands) {
        this.launch = launch;
        this.loop = loop;
        this.log = log;
        this.local = local;
        this.commands = commands;
        // The children meet the same Redis, and say what is wrong with it.
        bus = new RedisBus(
                settings,
                launch.data(),
                Transport.choose(settings).newLoop("nodes"),
                NOPLogger.NOP_LOGGER,
                problem -> {});
        stopLogging = launch.runs(Role.GAME) ? () -> {} : log.subscribe(lines -> loop.execute(() -> pass(lines)));
        bus.subscribe(EVERYONE, this::heard);
        bus.subscribe(channelOf(id), this::heard);
        bus.watch(this);
        bus.start();
    }

    private void pass(List<LogLine> lines) {
        String node = "[" + local.name() + "] ";
        lines.forEach(line -> unsent.add(new LogLine(
                line.time(), line.source(), line.level(), line.player(), node + line.text(), line.stack())));
        bus.loop.execute(this::sendLog);
    }

    Collection<Node> nodes() {
        return nodes.values();
    }

    @Nullable
    Problem problem() {
        return bus.problem();
    }

    void close() {
        stopLogging.run();
        bus.close();
        bus.loop.shutdownGracefully();
    }

    @Override
    public void connected() {
        announce();
    }

    @Override
    public void lost() {
        nodes.keySet().forEach(this::forget);
    }

    @Override
    public void tick() {
        if (!bus.isAnswering()) {
            return;
        }
        if (++ticks % RedisBus.TICKS_PER_SECOND == 0) {
            announce();
        }
        nodes.forEach((other, node) -> {
            if (++node.silentTicks > bus.patience + RedisBus.TICKS_PER_SECOND) {
                forget(other);
            }
        });
        sendLog();
    }

    private void announce() {
        bus.publish(EVERYONE, encode(new NodeMessage.Here(launch.runs(Role.GATEWAY), launch.runs(Role.GAME))));
    }

    private void sendLog() {
        List<Node> takers = nodes.values().stream().filter(Node::hasGame).toList();
        if (!takers.isEmpty()) {
            LogQueue.Batch batch = unsent.take();
            if (!batch.lines().isEmpty() || batch.dropped() > 0) {
                takers.forEach(node -> node.send(new NodeMessage.Logged(batch.lines(), batch.dropped())));
            }
        }
    }

    private void forget(String other) {
        Node node = nodes.remove(other);
        if (node != null) {
            node.gone();
        }
    }

    private static String channelOf(String node) {
        return "lanyard:node:" + node;
    }

    private void send(String other, NodeMessage message) {
        byte[] bytes = encode(message);
        Runnable publish = () -> bus.publish(channelOf(other), bytes).thenAccept(receivers -> {
            if (receivers == 0) {
                forget(other);
            }
        });
        if (bus.loop.inEventLoop()) {
            publish.run(); // The last log lines have to be ahead of the closing.
        } else {
            bus.loop.execute(publish);
        }
    }

    private byte[] encode(NodeMessage message) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            ControlCodec.write(bytes, NodeMessage.Addressed.class, new NodeMessage.Addressed(id, message));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private void heard(byte[] bytes) {
        NodeMessage.Addressed addressed;
        try {
            addressed = new ControlCodec(new ByteArrayInputStream(bytes), OutputStream.nullOutputStream())
                    .read(NodeMessage.Addressed.class);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        if (addressed != null && addressed.from() != null && !id.equals(addressed.from())) {
            heard(addressed.from(), addressed.message());
        }
    }

    private void heard(String from, NodeMessage message) {
        Node node = nodes.get(from);
        if (node != null) {
            node.heard(message);
        } else if (message instanceof NodeMessage.Here here && nodes.size() < MAX_NODES) {
            nodes.put(from, new Node(here, loop, outgoing -> send(from, outgoing)));
            announce();
        }
        if (message instanceof NodeMessage.Poll poll) {
            loop.call(local::report).thenAccept(report -> send(from, new NodeMessage.Report(poll.number(), report)));
        } else if (message instanceof NodeMessage.Ask ask) {
            loop.call(() -> commands.apply(ask.command()))
                    .thenAccept(reply -> send(from, new NodeMessage.Answer(ask.number(), reply)));
        } else if (message instanceof NodeMessage.Logged logged && launch.runs(Role.GAME)) {
            log.addAll(logged.lines());
            log.addDropped(logged.dropped());
        }
    }
}
