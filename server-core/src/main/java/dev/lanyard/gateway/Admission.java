package dev.lanyard.gateway;

import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Setting;
import io.netty.channel.Channel;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Counts sockets of every kind against the limits on connections. */
@SuppressWarnings("FutureReturnValueIgnored") // Nothing can be done about a close that fails.
final class Admission {
    /** Long enough to say what it speaks and to read why it is turned away. */
    private static final long TURN_AWAY_MILLIS = 3000;

    private static final int MAX_BEING_TURNED_AWAY = 1024;

    private final Limits limits;
    private final Map<InetAddress, Integer> perAddress = new HashMap<>();
    private int admitted;
    private int beingTurnedAway;

    /** A socket, with the limit that it is past, if any. */
    record Visitor(
            Channel channel,
            InetSocketAddress remote,
            @Nullable Setting<Integer> exceeded) {}

    Admission(Limits limits) {
        this.limits = limits;
    }

    /** Takes in a new socket. Null if it has been closed without a word. */
    @Nullable
    Visitor admit(Channel channel) {
        // A socket that was reset while it waited in the backlog has no address.
        if (channel.remoteAddress() instanceof InetSocketAddress remote) {
            Setting<Integer> exceeded = limitAgainst(remote.getAddress());
            if (exceeded == null) {
                count(remote.getAddress(), 1);
                channel.closeFuture().addListener(closed -> count(remote.getAddress(), -1));
                return new Visitor(channel, remote, null);
            }
            if (beingTurnedAway < MAX_BEING_TURNED_AWAY) {
                beingTurnedAway++;
                channel.closeFuture().addListener(closed -> beingTurnedAway--);
                Future<?> end =
                        channel.eventLoop().schedule(() -> channel.close(), TURN_AWAY_MILLIS, TimeUnit.MILLISECONDS);
                channel.closeFuture().addListener(closed -> end.cancel(false));
                return new Visitor(channel, remote, exceeded);
            }
        }
        channel.close();
        return null;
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
