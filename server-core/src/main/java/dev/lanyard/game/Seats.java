package dev.lanyard.game;

import static java.util.Objects.requireNonNull;

import dev.lanyard.game.world.World;
import dev.lanyard.store.Store;
import dev.lanyard.store.StoreException;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Names;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who is logged in. Tokens stay here, outside the world, so that no snapshot holds one. It belongs to the main loop. */
final class Seats {
    private static final Logger LOG = LoggerFactory.getLogger(Seats.class);

    private final Outbox outbox;
    private final Store store;
    private final Map<Long, Seat> bySession = new LinkedHashMap<>();
    private final Map<String, Seat> byName = new HashMap<>();

    Seats(Outbox outbox, Store store) {
        this.outbox = outbox;
        this.store = store;
    }

    @Nullable
    Seat get(long session) {
        return bySession.get(session);
    }

    @Nullable
    Seat named(String name) {
        return byName.get(Names.key(name));
    }

    /** Empty if the session is gone. */
    String nameOf(long session) {
        Seat seat = bySession.get(session);
        return seat == null ? "" : seat.ticket.name();
    }

    List<Seat> all() {
        return List.copyOf(bySession.values());
    }

    int count() {
        return bySession.size();
    }

    void add(Seat seat) {
        bySession.put(seat.session, seat);
        byName.put(Names.key(seat.ticket.name()), seat);
    }

    /** Gives the seat a new ticket, here and at the gateway. */
    void reissue(Seat seat, Ticket ticket) {
        seat.ticket = ticket;
        outbox.next().remember(seat.session, ticket.encode());
    }

    /** The session has logged out or is gone. */
    void leave(long session, World world) {
        world.leave(session);
        remove(session);
        outbox.next().left(session);
    }

    /** Takes the player out of the world, and has the gateway disconnect them. */
    void evict(Seat seat, int code, String reason, World world) {
        world.leave(seat.session);
        disconnect(seat.session, code, reason);
    }

    /** The game has kicked a player, who is already out of the world. */
    void kicked(long session, String reason) {
        revoke(requireNonNull(bySession.get(session)).ticket);
        disconnect(session, Codes.KICKED, reason);
    }

    void revoke(Ticket ticket) {
        if (ticket.registered()) {
            store.thread.execute(() -> {
                try {
                    store.accounts.revokeTokens(ticket.name());
                } catch (StoreException e) {
                    LOG.error("The tokens of {} could not be revoked. {}", ticket.name(), e.getMessage());
                }
            });
        }
    }

    void disconnect(long session, int code, String reason) {
        remove(session);
        outbox.next().kick(session, code, reason);
    }

    private void remove(long session) {
        Seat seat = bySession.remove(session);
        if (seat != null) {
            byName.remove(Names.key(seat.ticket.name()));
        }
    }
}
