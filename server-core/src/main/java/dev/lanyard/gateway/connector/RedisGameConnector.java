package dev.lanyard.gateway.connector;

import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.link.frames.LinkLimits;
import dev.lanyard.link.redis.GatewayEnd;
import dev.lanyard.link.redis.RedisBus;
import dev.lanyard.link.redis.Welcome;
import dev.lanyard.wire.Codes;
import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import java.time.Duration;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The link over Redis, to a game that may be on another machine and have other gateways. */
public final class RedisGameConnector implements GameConnector, GatewayEnd.Gateway {
    private static final Logger LOG = LoggerFactory.getLogger(RedisGameConnector.class);

    private final RedisBus bus;
    private final GatewayEnd end;
    private final long id;
    private final Parent parent;

    private final Listener gateway;
    private final Consumer<String> onName;
    private FromChild.@Nullable Listening unannounced;
    private long era;
    private long world;

    /** {@code onName} hears what the game is called. */
    public RedisGameConnector(
            ToChild.Configure configuration,
            long id,
            EventLoop loop,
            Parent parent,
            Listener gateway,
            Consumer<String> onName) {
        this.id = id;
        this.parent = parent;

        this.gateway = gateway;
        this.onName = onName;

        bus = RedisBus.ofChild(configuration, parent, loop);
        end = new GatewayEnd(bus, id, this);
    }

    @Override
    public void open(int playersPort) {
        unannounced = new FromChild.Listening(playersPort, 0, id);

        bus.start();
    }

    @Override
    public void retire() {
        end.retire();
    }

    @Override
    public void connected() {
        if (unannounced != null) {
            parent.send(unannounced);
            unannounced = null;
        }
    }

    @Override
    public void linked(Welcome welcome, Consumer<ByteBuf> batches) {
        boolean restarted = welcome.era() != era;
        era = welcome.era();
        world = welcome.world();
        onName.accept(welcome.name());
        GameLink game = new GameLink(
                bus.loop,
                batch -> {
                    batches.accept(batch);
                    batch.release();
                },
                () -> {
                    end.breakLink("the gateway has to stop");
                    return "is no longer waited for";
                });
        if (welcome.loginsWaitMillis() > 0) {
            game.holdLogins(true);
            ProcessClock.SYSTEM.after(Duration.ofMillis(welcome.loginsWaitMillis()), bus.loop, () -> {
                game.holdLogins(false);
                gateway.resume();
            });
        }
        gateway.linked(game, welcome.protocol(), world, restarted);
    }

    @Override
    public void received(ByteBuf batch) {
        gateway.received(batch);
        gateway.resume();
    }

    @Override
    public void finish() {
        gateway.releaseGame();
    }

    @Override
    public void unlinked(String why) {
        if (why.isEmpty()) {
            gateway.unlinked(GAME_STOPPED);
        } else {
            LOG.warn(
                    "The link to the game broke: {}. Unconfirmed requests {} ({})",
                    why,
                    world == LinkLimits.NO_WORLD ? "get error " + Codes.GAME_STOPPED : "wait for the next link",
                    gateway.unconfirmed());
            gateway.unlinked("The link to the game broke before it confirmed this request.");
        }
    }
}
