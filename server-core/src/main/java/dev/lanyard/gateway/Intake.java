package dev.lanyard.gateway;

import dev.lanyard.engine.protocol.FrameSink;
import dev.lanyard.engine.protocol.MalformedException;
import dev.lanyard.settings.Keys;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.channel.ChannelConfig;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The first look at a client's frames: heartbeats, the rate limit and the framework's ids. The rest go to the relay. */
final class Intake implements FrameSink {
    /** A client over its rate is not read for this long, so that refusing it costs the others little. */
    private static final long THROTTLE_MILLIS = 50;

    /** Twice the limit of a login, so that one which is somewhat too long gets that as its answer. */
    private static final int MAX_BODY_BYTES_BEFORE_LOGIN = 2 * LoginGate.MAX_BYTES;

    private static final Logger LOG = LoggerFactory.getLogger(Intake.class);

    final Connection connection;

    private final Relay relay;

    private final Connections connections;
    private final RateLimit rate;
    private long now;
    private boolean warnedOfRate;
    private boolean warnedOfUnreadable;

    Intake(Connection connection, Connections connections, Relay relay) {
        this.connection = connection;
        this.connections = connections;
        this.relay = relay;
        now = connections.clock.getAsLong();
        rate = new RateLimit(connections.limits.messagesPerSecond(), now);
    }

    /** Call before the frames that came in these bytes. */
    void received(int bytes) {
        if (!connection.hasEnded()) {
            now = connections.clock.getAsLong();
            connection.heard(now, bytes);
        }
    }

    /** Frames that are sent right behind a login can be of any size. */
    @Override
    public int maxBodyBytes() {
        Session session = connection.session;
        return session.isLoggedIn() || session.isWaiting() ? Wire.MAX_MESSAGE_BYTES : MAX_BODY_BYTES_BEFORE_LOGIN;
    }

    @Override
    public void frame(int id, ByteBuf source, int index, int length) {
        boolean allowed = admit(id);
        if (id == Wire.HEARTBEAT) {
            connection.answerHeartbeat(source, index, length);
        } else if (!allowed) {
            relay.refuse(
                    connection.session,
                    id,
                    Codes.BUSY,
                    "Too many messages: the limit is " + connections.limits.messagesPerSecond() + " a second ("
                            + Keys.MESSAGES_PER_SECOND.key() + ").");
        } else {
            relay.offer(connection.session, id, source, index, length);
        }
    }

    @Override
    public void unreadable(String reason) {
        admit(Wire.NOTICE);
        relay.refuse(connection.session, Wire.NOTICE, Codes.MALFORMED, reason);
        if (!warnedOfUnreadable) {
            warnedOfUnreadable = true;
            // Without the reason, which can quote the frame, which can be a login.
            warn("sent a frame with no readable id; its reply says why");
        }
    }

    @Override
    public void blank() {
        withinRate();
    }

    /** The stream cannot be followed any further. */
    void broken(MalformedException failure) {
        admit(Wire.NOTICE);
        connections.totals.refused++;
        connection.close(Codes.MALFORMED, failure.reason(), failure.reason());
    }

    private boolean admit(int id) {
        connection.countMessageIn();
        if (id != Wire.HEARTBEAT && id != Wire.LOGIN) {
            connections.totals.received++;
        }
        return withinRate();
    }

    @SuppressWarnings("FutureReturnValueIgnored")
    private boolean withinRate() {
        if (rate.allows(now)) {
            return true;
        }
        ChannelConfig config = connection.channel.config();
        if (config.isAutoRead()) {
            config.setAutoRead(false);
            connection
                    .channel
                    .eventLoop()
                    .schedule(() -> config.setAutoRead(true), THROTTLE_MILLIS, TimeUnit.MILLISECONDS);
        }
        if (!warnedOfRate) {
            warnedOfRate = true;
            warn("sends more messages than " + Keys.MESSAGES_PER_SECOND.key() + " allows; the excess is refused");
        }
        return false;
    }

    private void warn(String what) {
        String name = connection.session.shownName();
        if (name.isEmpty()) {
            LOG.warn("{} {}", connection.address(), what);
        } else {
            LOG.atWarn().addKeyValue("player", name).log("{} {}", name, what);
        }
    }
}
