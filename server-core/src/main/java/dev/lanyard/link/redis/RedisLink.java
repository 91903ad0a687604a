package dev.lanyard.link.redis;

import dev.lanyard.link.frames.LinkLimits;
import dev.lanyard.link.redis.Envelope.Kind;
import io.netty.buffer.ByteBuf;
import java.util.function.Consumer;
import org.slf4j.LoggerFactory;

/** Either end of one link. Like a socket, it delivers everything in order until it ends, and is never used again. */
@SuppressWarnings("FutureReturnValueIgnored") // Publishing does not fail; it reaches nobody.
final class RedisLink {
    private final RedisBus bus;
    private final String channel;
    private final long gateway;
    private final int number;
    private final Consumer<String> onEnd;
    private long sent;
    private long received;
    private boolean ended;

    /** {@code onEnd} gets the reason, which is empty for an orderly end. */
    RedisLink(RedisBus bus, String channel, long gateway, int number, Consumer<String> onEnd) {
        this.bus = bus;
        this.channel = channel;
        this.gateway = gateway;
        this.number = number;
        this.onEnd = onEnd;
    }

    void send(Kind kind, ByteBuf body) {
        if (!ended) {
            bus.publish(channel, new Envelope(kind, gateway, number, sent++, body).encode())
                    .thenAccept(receivers -> {
                        if (receivers == 0) {
                            end("there is a gap, since a message reached nobody");
                        }
                    });
        }
    }

    /** Sends a sealed batch. Redis keeps messages apart, so its length is left out. */
    void send(ByteBuf batch) {
        send(Kind.BATCH, batch.skipBytes(LinkLimits.HEADER_BYTES));
    }

    /** Hands a message of this link to the reader if it is the next one, and otherwise ends the link. */
    void receive(Envelope envelope, Consumer<Envelope> reader) {
        if (envelope.kind() == Kind.END) {
            stop(envelope.body().isReadable() ? "the other end says that " + envelope.text() : "");
        } else if (envelope.sequence() != received) {
            end("there is a gap, since message " + envelope.sequence() + " came in place of " + received);
        } else {
            received++;
            try {
                reader.accept(envelope);
            } catch (RuntimeException e) {
                LoggerFactory.getLogger(RedisLink.class).error("A message on the link could not be read", e);
                end("a message could not be read");
            }
        }
    }

    /** Ends the link, and tells the other end if that can be done. */
    void end(String why) {
        send(Kind.END, Envelope.text(why));
        stop(why);
    }

    private void stop(String why) {
        if (!ended) {
            ended = true;
            onEnd.accept(why);
        }
    }
}
