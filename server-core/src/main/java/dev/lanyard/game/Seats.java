package dev.lanyard.game;

import static java.util.Objects.requireNonNull;

import dev.lanyard.game.world.World;
import dev.lanyard.link.Lane;
import dev.lanyard.store.Store;
import dev.lanyard.store.StoreException;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Names;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Who is logged in. Tokens stay here, outside the world, so that no snapshot holds one. It belongs to the main loop. */
final class Seats {
    private static final Logger LOG = LoggerFactory.getLogger(Seats.class);

    private static final int REMEMBERED_KICKS = 10_000;

    private final Outbox outbox;
    private final Store store;
    private final Map<Long, Seat> bySession = new LinkedHashMap<>();
    private final Map<String, Seat> byName = new HashMap<>();

    /** Oldest first. A kick can be lost with its link, and the session must not come back for that. */
    private final Map<Place, Kick> kicks = new LinkedHashMap<>();

    private record Place(long gateway, long session) {}

    private record Kick(int code, String reason) {}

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

    void add(Seat seat, Lane lane) {
        outbox.route(seat.session, lane);
        bySession.put(seat.session, seat);
        byName.put(Names.key(seat.ticket.name()), seat);
    }

    /** Gives the seat a new ticket, here and at the gateway. */
    void reissue(Seat seat, Ticket ticket) {
        seat.ticket = ticket;
        outbox.laneOf(seat.session).next().remember(seat.session, ticket.encode());
    }

    /** The seat's client has resumed at another gateway. */
    void move(Seat seat, Lane lane) {
        kick(outbox.laneOf(seat.session), seat.session, Codes.KICKED, "You resumed from another connection.");
        kicks.remove(new Place(lane.gateway, seat.session));
        outbox.route(seat.session, lane);
    }

    /** The session has logged out or is gone. */
    void leave(long session, World world) {
        world.leave(session);
        remove(session);
    }

    /** Evicts those whose tickets match, for good. */
    void ban(Predicate<Ticket> banned, String reason, World world) {
        for (Seat seat : all()) {
            if (banned.test(seat.ticket)) {
                revoke(seat.ticket);
                evict(seat, Codes.KICKED, reason, world);
            }
        }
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
        kick(outbox.laneOf(session), session, code, reason);
        remove(session);
    }

    /** Has a gateway disconnect a session, whether or not it has a seat. */
    void kick(Lane lane, long session, int code, String reason) {
        outbox.release(session);
        lane.next().kick(session, code, reason);
        kicks.put(new Place(lane.gateway, session), new Kick(code, reason));
        if (kicks.size() > REMEMBERED_KICKS) {
            kicks.remove(kicks.keySet().iterator().next());
        }
    }

    /** Repeats the kick that a gateway has missed, if there is one. */
    boolean kickAgain(Lane lane, long session) {
        Kick missed = kicks.get(new Place(lane.gateway, session));
        if (missed != null) {
            lane.next().kick(session, missed.code(), missed.reason());
        }
        return missed != null;
    }

    private void remove(long session) {
        outbox.unroute(session);
        Seat seat = bySession.remove(session);
        if (seat != null) {
            byName.remove(Names.key(seat.ticket.name()));
        }
    }
}
