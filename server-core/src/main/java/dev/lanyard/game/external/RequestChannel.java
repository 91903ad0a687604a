package dev.lanyard.game.external;

import dev.lanyard.link.redis.RedisBus;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The channel on which the game takes requests, and whether it is listening there. Used on the bus's loop. */
@SuppressWarnings("FutureReturnValueIgnored") // Counting does not fail; it finds nobody.
final class RequestChannel implements ExternalPlayers.Requests {
    static final String CHANNEL = "BA_REQ";

    private final RedisBus bus;
    private final ExternalMeters meters;
    private final Consumer<Boolean> onChange;

    /** Subscribers from before the game's start, such as a person with redis-cli, are not taken for the game. */
    private long otherSubscribers = Long.MAX_VALUE;

    private boolean heard;

    /** {@code onChange} is told when the game begins or ceases to listen. */
    RequestChannel(RedisBus bus, ExternalMeters meters, Consumer<Boolean> onChange) {
        this.bus = bus;
        this.meters = meters;
        this.onChange = onChange;
    }

    @Override
    public boolean isHeard() {
        return heard;
    }

    /** Checks whether the game is listening. The first check has to come before its start. */
    CompletableFuture<Void> check() {
        return bus.subscribers(CHANNEL).thenAccept(count -> {
            otherSubscribers = Math.min(otherSubscribers, count);
            setHeard(count > otherSubscribers);
        });
    }

    @Override
    public CompletableFuture<Boolean> publish(int id, byte[] frame) {
        meters.requested(id, frame.length);
        return bus.publish(CHANNEL, frame).thenApply(receivers -> {
            if (receivers == 0) {
                setHeard(false);
            }
            return receivers > 0;
        });
    }

    void setHeard(boolean now) {
        if (now) {
            otherSubscribers = 0;
        }
        if (heard != now) {
            heard = now;
            onChange.accept(now);
        }
    }
}
