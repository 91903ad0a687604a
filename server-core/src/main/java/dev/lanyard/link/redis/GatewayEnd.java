package dev.lanyard.link.redis;

import dev.lanyard.admin.Problem;
import dev.lanyard.link.redis.Envelope.Kind;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A gateway's end of Redis: it asks the game for a link whenever it has none. Used on the bus's loop. */
@SuppressWarnings("FutureReturnValueIgnored") // A request for a link that nobody hears is repeated.
public final class GatewayEnd implements RedisBus.Watcher {
    private static final Logger LOG = LoggerFactory.getLogger(GatewayEnd.class);

    private final RedisBus bus;
    private final long id;
    private final Gateway gateway;
    private int number = 1;
    private @Nullable RedisLink redisLink;
    private boolean debuggable;
    private int silentTicks;
    private boolean retired;

    /** Tells the gateway about its link. */
    public interface Gateway {
        /** Redis is there, with or without a game. */
        void connected();

        /** {@code batches} takes sealed batches until the link ends. */
        void linked(Welcome welcome, Consumer<ByteBuf> batches);

        void received(ByteBuf batch);

        /** The game wants to be told that nothing more follows. */
        void finish();

        /** The reason is empty if the game has closed the link in order. */
        void unlinked(String why);
    }

    public GatewayEnd(RedisBus bus, long id, Gateway gateway) {
        this.bus = bus;
        this.id = id;
        this.gateway = gateway;
        bus.subscribe(Envelope.channelOf(id), this::heard);
        bus.watch(this);
    }

    /** Asks for no link after the present one. */
    public void retire() {
        retired = true;
    }

    public void breakLink(String why) {
        if (redisLink != null) {
            redisLink.end(why);
        }
    }

    @Override
    public void connected() {
        gateway.connected();
        linkRequest();
    }

    @Override
    public void lost() {
        breakLink("there is a gap, since the connection to Redis was lost");
    }

    @Override
    public void tick() {
        if (redisLink == null) {
            linkRequest();
        } else if (bus.isAnswering() && ++silentTicks > bus.patience && !debuggable) {
            redisLink.end(bus.silence());
        } else {
            redisLink.send(Kind.BEAT, Unpooled.EMPTY_BUFFER);
        }
    }

    private void linkRequest() {
        if (!retired) {
            bus.publish(
                    Envelope.GAME_CHANNEL,
                    new Envelope(Kind.LINK_REQUEST, id, number, 0, Envelope.text(Envelope.VERSION)).encode());
        }
    }

    private void heard(byte[] message) {
        Envelope envelope = Envelope.decode(message);
        if (envelope == null || envelope.linkNumber() != number) {
            return;
        }
        silentTicks = 0;
        if (redisLink != null) {
            redisLink.receive(envelope, this::read);
        } else if (envelope.kind() == Kind.REFUSAL) {
            retire();
            bus.refuse(new Problem(
                    "The game does not take this gateway: " + envelope.text() + ".", "Mend that and start it again."));
        } else if (envelope.kind() == Kind.WELCOME) {
            RedisLink opened = new RedisLink(bus, Envelope.GAME_CHANNEL, id, number, this::ended);
            redisLink = opened;
            opened.receive(envelope, first -> {
                Welcome welcome = Welcome.decode(first);
                debuggable = welcome.debuggable();
                LOG.info("Linked to the game as {}", Envelope.nameOf(id));
                gateway.linked(welcome, opened::send);
            });
        } else {
            number++; // The welcome was lost.
        }
    }

    private void read(Envelope envelope) {
        if (envelope.kind() == Kind.BATCH) {
            gateway.received(envelope.body());
        } else if (envelope.kind() == Kind.FINISH) {
            gateway.finish();
        }
    }

    private void ended(String why) {
        redisLink = null;
        number++;
        gateway.unlinked(why);
    }
}
