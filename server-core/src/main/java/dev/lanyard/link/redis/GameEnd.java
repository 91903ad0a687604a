package dev.lanyard.link.redis;

import dev.lanyard.admin.Problem;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.link.frames.LinkLimits;
import dev.lanyard.link.redis.Envelope.Kind;
import dev.lanyard.settings.Keys;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The game's end of Redis: it links to each gateway that asks, and gives up on those that fall silent. Used on the bus's loop. */
@SuppressWarnings("FutureReturnValueIgnored") // What nobody hears is said again, or breaks a link.
public final class GameEnd implements RedisBus.Watcher {
    /** Completes when Redis is there and no other game is. */
    public final CompletableFuture<Void> established = new CompletableFuture<>();

    private static final Logger LOG = LoggerFactory.getLogger(GameEnd.class);

    /** Several times as long as a gateway takes to find a new game. */
    private static final Duration GATHERING = Duration.ofSeconds(1);

    private static final int RECONNECT_TICKS = (int) RedisConnector.PATIENCE.toSeconds() * RedisBus.TICKS_PER_SECOND;

    private final RedisBus bus;
    private final ProtocolKind protocol;
    private final boolean debuggable;
    private final String name;
    private final SecureRandom random = new SecureRandom();
    private final long id = random.nextLong();
    private final long startedNanos = System.nanoTime();
    private final Map<Long, Peer> peers = new LinkedHashMap<>();
    private @Nullable Long gatheredAt;
    private @Nullable Game game;
    private long world;
    private @Nullable CompletableFuture<Void> finished;

    /** Tells the game about its links. */
    public interface Game {
        /** Takes in a batch, and says whether more can follow. */
        boolean received(GatewayLink link, ByteBuf batch);

        void linked(GatewayLink link);

        /** The gateway may well link again, and list the players that it still has. */
        void broken(GatewayLink link);

        /** The gateway of this link, which has broken, has fallen silent. Its players may come back through another. */
        void lost(GatewayLink link);

        /** The players of this link's gateway have left. If the link is open, close it after their last messages. */
        void gone(GatewayLink link);
    }

    /** What is known of one gateway, from one of its links to the next. */
    private final class Peer {
        final long gateway;
        final long era = random.nextLong();
        int number;

        @Nullable
        RedisLink redisLink;

        GatewayLink link = GatewayLink.nowhere();
        Consumer<GatewayLink> onGone = link -> {};
        Consumer<GatewayLink> onLost = link -> {};
        Consumer<Envelope> reader = envelope -> {};
        int silentTicks;
        boolean stopped;

        Peer(long gateway) {
            this.gateway = gateway;
        }

        void end(String why) {
            if (redisLink != null) {
                redisLink.end(why);
            }
        }
    }

    /** The arguments are those of a {@link Welcome}. */
    public GameEnd(RedisBus bus, ProtocolKind protocol, boolean debuggable, String name) {
        this.bus = bus;
        this.protocol = protocol;
        this.debuggable = debuggable;
        this.name = name;
        bus.subscribe(Envelope.GAME_CHANNEL, this::heard);
        bus.watch(this);
    }

    /** Lets gateways link from now on. */
    public void open(Game receiver, long worldId) {
        world = worldId;
        game = receiver;
    }

    /** Breaks every link, and allows none until {@link #open}. The gateways hold their players' input meanwhile. */
    public void suspend(String why) {
        game = null;
        endAll(why);
    }

    /** Completes when every gateway that can still be heard has said that nothing more follows. */
    public CompletableFuture<Void> finish() {
        if (finished == null) {
            finished = new CompletableFuture<>();
            game = null;
            sendAll(Kind.FINISH);
            checkFinished();
        }
        return finished;
    }

    /** On another thread: ends the links in order, behind what has been written to them, and disconnects. */
    public void close() {
        bus.loop.execute(() -> suspend(""));
        bus.close();
    }

    @Override
    public void connected() {
        // They have lost Redis too, and one of them may have just begun an attempt that has to time out first.
        peers.values().forEach(peer -> peer.silentTicks = -RECONNECT_TICKS);
        bus.subscribers(Envelope.GAME_CHANNEL).thenAccept(games -> {
            if (games == 1) {
                established.complete(null);
            } else if (games > 1 && !established.isDone()) {
                giveWay();
            } else if (games > 1) {
                // The other one started while this one was cut off from Redis.
                bus.publish(
                        Envelope.GAME_CHANNEL, new Envelope(Kind.CLAIM, id, 0, age(), Unpooled.EMPTY_BUFFER).encode());
            }
        });
    }

    private long age() {
        return System.nanoTime() - startedNanos;
    }

    private void giveWay() {
        bus.refuse(new Problem(
                "Another game is already on this Redis, on the channel " + bus.fullName(Envelope.GAME_CHANNEL) + ".",
                "Stop it, give this server another " + Keys.BUS_PREFIX.key() + ", or join it with lanyard gateway."));
    }

    @Override
    public void lost() {
        endAll("there is a gap, since the connection to Redis was lost");
    }

    @Override
    public void tick() {
        // A game that is stopping needs its time for saving, whoever is to blame for the silence.
        int patience = finished == null ? bus.patience : Math.min(bus.patience, 2 * RedisBus.TICKS_PER_SECOND);
        for (Peer peer : List.copyOf(peers.values())) {
            if ((bus.isAnswering() || finished != null) && ++peer.silentTicks > patience) {
                String why = patience == bus.patience ? bus.silence() : "it was silent while the game was stopping";
                peer.end(why);
                peers.remove(peer.gateway);
                LOG.warn("The players of {} are dropped: {}", Envelope.nameOf(peer.gateway), why);
                peer.onLost.accept(peer.link);
            }
        }
        sendAll(Kind.BEAT);
    }

    private void sendAll(Kind kind) {
        for (Peer peer : peers.values()) {
            if (peer.redisLink != null) {
                peer.redisLink.send(kind, Unpooled.EMPTY_BUFFER);
            }
        }
    }

    private void endAll(String why) {
        List.copyOf(peers.values()).forEach(peer -> peer.end(why));
    }

    private void heard(byte[] message) {
        Envelope envelope = Envelope.decode(message);
        if (envelope == null || !established.isDone()) {
            return;
        }
        Peer peer = peers.get(envelope.gateway());
        if (peer != null) {
            peer.silentTicks = 0;
        }
        if (envelope.kind() == Kind.CLAIM) {
            if (envelope.gateway() != id && envelope.sequence() > age()) {
                giveWay();
            }
        } else if (envelope.kind() == Kind.LINK_REQUEST && (peer == null || envelope.linkNumber() > peer.number)) {
            answerLinkRequest(envelope);
        } else if (peer != null && peer.redisLink != null && envelope.linkNumber() == peer.number) {
            if (envelope.kind() != Kind.LINK_REQUEST) {
                peer.redisLink.receive(envelope, peer.reader);
            }
        } else if (envelope.kind() != Kind.END) {
            answer(envelope, Kind.END, "there is a gap, since it no longer has this link");
        }
    }

    private void answer(Envelope to, Kind kind, String text) {
        bus.publish(
                Envelope.channelOf(to.gateway()),
                new Envelope(kind, to.gateway(), to.linkNumber(), 0, Envelope.text(text)).encode());
    }

    private void answerLinkRequest(Envelope linkRequest) {
        long gateway = linkRequest.gateway();
        if (!linkRequest.text().equals(Envelope.VERSION)) {
            answer(
                    linkRequest,
                    Kind.REFUSAL,
                    "it runs on Lanyard " + Envelope.VERSION + ", and the gateway on " + linkRequest.text());
        } else if (peers.keySet().stream()
                .anyMatch(other ->
                        other != gateway && LinkLimits.sessionBase(other) == LinkLimits.sessionBase(gateway))) {
            answer(linkRequest, Kind.REFUSAL, "by a rare chance, another gateway has drawn the same session ids");
        } else if (game != null) {
            link(peers.computeIfAbsent(gateway, Peer::new), linkRequest.linkNumber(), game);
        }
    }

    private void link(Peer peer, int number, Game receiver) {
        peer.end("there is a gap, since the gateway asks for a new link");
        RedisLink redisLink = new RedisLink(
                bus, Envelope.channelOf(peer.gateway), peer.gateway, number, why -> ended(peer, why, receiver));
        GatewayLink link = new GatewayLink(peer.gateway, false, new RedisLinkWriter(redisLink, bus.loop));
        peer.number = number;
        peer.redisLink = redisLink;
        peer.link = link;
        peer.stopped = false;
        peer.onGone = receiver::gone;
        peer.onLost = receiver::lost;
        peer.reader = envelope -> {
            if (envelope.kind() == Kind.BATCH && !receiver.received(link, envelope.body())) {
                stopped(peer);
            }
        };
        LOG.info("Linked to {}", Envelope.nameOf(peer.gateway));
        if (gatheredAt == null) {
            gatheredAt = ProcessClock.SYSTEM.nanos() + GATHERING.toNanos();
        }
        long wait = Math.max(0, TimeUnit.NANOSECONDS.toMillis(gatheredAt - ProcessClock.SYSTEM.nanos()));
        redisLink.send(Kind.WELCOME, new Welcome(world, peer.era, wait, protocol, debuggable, name).encode());
        receiver.linked(link);
    }

    private void stopped(Peer peer) {
        peer.stopped = true;
        if (finished == null) {
            LOG.info("The players of {} leave: it is shutting down", Envelope.nameOf(peer.gateway));
            peer.onGone.accept(peer.link);
        }
        checkFinished();
    }

    private void ended(Peer peer, String why, Game receiver) {
        peer.redisLink = null;
        if (why.isEmpty()) {
            peers.remove(peer.gateway);
        } else {
            LOG.warn("The link to {} broke: {}", Envelope.nameOf(peer.gateway), why);
            receiver.broken(peer.link);
        }
        checkFinished();
    }

    private void checkFinished() {
        if (finished != null && peers.values().stream().allMatch(peer -> peer.redisLink == null || peer.stopped)) {
            finished.complete(null);
        }
    }
}
