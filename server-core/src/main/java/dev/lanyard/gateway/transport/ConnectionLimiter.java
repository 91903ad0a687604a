package dev.lanyard.gateway.transport;

import dev.lanyard.gateway.limits.Limits;
import dev.lanyard.gateway.limits.MemoryBudget;
import dev.lanyard.link.control.Deadline;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Setting;
import io.netty.channel.Channel;
import io.netty.util.NetUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Counts sockets of every kind against the limits on connections. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a close that fails.
public final class ConnectionLimiter {
    private static final Logger LOG = LoggerFactory.getLogger(ConnectionLimiter.class);

    /** Long enough to say what it speaks and to read why it is turned away. */
    private static final Duration TURN_AWAY_TIME = Duration.ofSeconds(3);

    private static final int MAX_BEING_TURNED_AWAY = 1024;

    private final Limits limits;
    private final MemoryBudget memory;
    private final ProcessClock clock;
    private final Map<InetAddress, Integer> perAddress = new HashMap<>();
    private int admitted;
    private int beingTurnedAway;
    private long evicted;

    /** A socket, with the limit that it is past, if any. */
    record AcceptedSocket(
            Channel channel,
            InetSocketAddress remote,
            MemoryBudget.Account memory,
            @Nullable Setting<Integer> exceeded) {}

    public ConnectionLimiter(Limits limits, MemoryBudget memory, ProcessClock clock) {
        this.clock = clock;
        this.limits = limits;
        this.memory = memory;
    }

    /** Takes in a new socket. Null if it has been closed without a word. */
    @Nullable
    AcceptedSocket admit(Channel channel) {
        // A socket that was reset while it waited in the backlog has no address.
        if (channel.remoteAddress() instanceof InetSocketAddress remote) {
            Setting<Integer> exceeded = limitAgainst(remote.getAddress());
            if (exceeded == null) {
                count(remote.getAddress(), 1);
                channel.closeFuture().addListener(closed -> count(remote.getAddress(), -1));
                return socket(channel, remote, null);
            }
            if (beingTurnedAway < MAX_BEING_TURNED_AWAY) {
                beingTurnedAway++;
                channel.closeFuture().addListener(closed -> beingTurnedAway--);
                Deadline end = clock.after(TURN_AWAY_TIME, channel.eventLoop(), channel::close);
                channel.closeFuture().addListener(closed -> end.cancel());
                return socket(channel, remote, exceeded);
            }
        }
        channel.close();
        return null;
    }

    private AcceptedSocket socket(Channel channel, InetSocketAddress remote, @Nullable Setting<Integer> exceeded) {
        return new AcceptedSocket(channel, remote, memory.open(channel, () -> evict(channel, remote)), exceeded);
    }

    /** For a socket that has not become a {@link Connection}. */
    private void evict(Channel channel, InetSocketAddress remote) {
        // Logs the 1st, 2nd, 4th and so on, since many are evicted at once.
        if (Long.bitCount(++evicted) == 1) {
            LOG.warn(
                    "Closed an HTTP connection or a TLS handshake of {} ({} so far), as buffer memory ran out ({})",
                    NetUtil.toSocketAddressString(remote),
                    evicted,
                    Keys.BUFFERS_MB.key());
        }
        Tls.closeAtOnce(channel);
    }

    private @Nullable Setting<Integer> limitAgainst(InetAddress address) {
        if (admitted >= limits.connections()) {
            return Keys.MAX_CONNECTIONS;
        }
        return perAddress.getOrDefault(address, 0) >= limits.connectionsPerAddress() ? Keys.MAX_PER_ADDRESS : null;
    }

    private void count(InetAddress address, int change) {
        admitted += change;
        perAddress.merge(address, change, (before, added) -> before + added == 0 ? null : before + added);
    }
}
