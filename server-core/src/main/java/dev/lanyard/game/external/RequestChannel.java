package dev.lanyard.game.external;

import dev.lanyard.link.redis.RedisBus;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** The channel on which the game takes requests, and whether it is listening there. Used on the bus's loop. */
@SuppressWarnings("FutureReturnValueIgnored") // Counting does not fail; it finds nobody.
final class RequestChannel {
    static final String CHANNEL = "BA_REQ";

    private final RedisBus bus;
    private final ExternalMeters figures;
    private final Consumer<Boolean> onChange;

    /** Subscribers from before the game's start, such as a person with redis-cli, are not taken for the game. */
    private long bystanders = Long.MAX_VALUE;

    private boolean heard;

    /** {@code onChange} is told when the game begins or ceases to listen. */
    RequestChannel(RedisBus bus, ExternalMeters figures, Consumer<Boolean> onChange) {
        this.bus = bus;
        this.figures = figures;
        this.onChange = onChange;
    }

    boolean isHeard() {
        return heard;
    }

    /** Looks whether the game is listening. The first look has to come before its start. */
    CompletableFuture<Void> look() {
        return bus.subscribers(CHANNEL).thenAccept(count -> {
            bystanders = Math.min(bystanders, count);
            setHeard(count > bystanders);
        });
    }

    /** Completes, in order, with whether anyone got it. */
    CompletableFuture<Boolean> publish(int id, byte[] frame) {
        figures.requested(id, frame.length);
        return bus.publish(CHANNEL, frame).thenApply(receivers -> {
            if (receivers == 0) {
                setHeard(false);
            }
            return receivers > 0;
        });
    }

    void setHeard(boolean now) {
        if (now) {
            bystanders = 0;
        }
        if (heard != now) {
            heard = now;
            onChange.accept(now);
        }
    }
}
