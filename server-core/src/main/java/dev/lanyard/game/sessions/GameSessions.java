package dev.lanyard.game.sessions;

import static java.util.Objects.requireNonNull;

import dev.lanyard.engine.world.World;
import dev.lanyard.game.output.Outbox;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.storage.database.Store;
import dev.lanyard.storage.database.StoreException;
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
public final class GameSessions {
    private static final Logger LOG = LoggerFactory.getLogger(GameSessions.class);

    private static final int REMEMBERED_KICKS = 10_000;

    private final Outbox outbox;
    private final Store store;
    private final Map<Long, GameSession> bySession = new LinkedHashMap<>();
    private final Map<String, GameSession> byName = new HashMap<>();

    /** Oldest first. A kick can be lost with its link, and the session must not come back for that. */
    private final Map<Place, Kick> kicks = new LinkedHashMap<>();

    private record Place(long gateway, long session) {}

    private record Kick(int code, String reason) {}

    public GameSessions(Outbox outbox, Store store) {
        this.outbox = outbox;
        this.store = store;
    }

    public @Nullable GameSession get(long session) {
        return bySession.get(session);
    }

    public @Nullable GameSession named(String name) {
        return byName.get(Names.key(name));
    }

    /** Empty if the session is gone. */
    public String nameOf(long session) {
        GameSession seat = bySession.get(session);
        return seat == null ? "" : seat.ticket.name();
    }

    public List<GameSession> all() {
        return List.copyOf(bySession.values());
    }

    public int count() {
        return bySession.size();
    }

    public void add(GameSession seat, GatewayLink link) {
        outbox.route(seat.session, link);
        bySession.put(seat.session, seat);
        byName.put(Names.key(seat.ticket.name()), seat);
    }

    /** Gives the seat a new ticket, here and at the gateway. */
    public void reissue(GameSession seat, Ticket ticket) {
        seat.ticket = ticket;
        outbox.linkOf(seat.session).next().remember(seat.session, ticket.encode());
    }

    /** The seat's client has resumed at another gateway. */
    public void move(GameSession seat, GatewayLink link) {
        kick(outbox.linkOf(seat.session), seat.session, Codes.KICKED, "You resumed from another connection.");
        kicks.remove(new Place(link.gateway, seat.session));
        outbox.route(seat.session, link);
    }

    /** The session has logged out or is gone. */
    public void leave(long session, World world) {
        world.leave(session);
        remove(session);
    }

    /** Evicts those whose tickets match, for good. */
    public void ban(Predicate<Ticket> banned, String reason, World world) {
        for (GameSession seat : all()) {
            if (banned.test(seat.ticket)) {
                revoke(seat.ticket);
                evict(seat, Codes.KICKED, reason, world);
            }
        }
    }

    /** Takes the player out of the world, and has the gateway disconnect them. */
    public void evict(GameSession seat, int code, String reason, World world) {
        world.leave(seat.session);
        disconnect(seat.session, code, reason);
    }

    /** The game has kicked a player, who is already out of the world. */
    public void kicked(long session, String reason) {
        revoke(requireNonNull(bySession.get(session)).ticket);
        disconnect(session, Codes.KICKED, reason);
    }

    public void revoke(Ticket ticket) {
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

    public void disconnect(long session, int code, String reason) {
        kick(outbox.linkOf(session), session, code, reason);
        remove(session);
    }

    /** Has a gateway disconnect a session, whether or not it has a seat. */
    public void kick(GatewayLink link, long session, int code, String reason) {
        outbox.release(session);
        link.next().kick(session, code, reason);
        kicks.put(new Place(link.gateway, session), new Kick(code, reason));
        if (kicks.size() > REMEMBERED_KICKS) {
            kicks.remove(kicks.keySet().iterator().next());
        }
    }

    /** Repeats the kick that a gateway has missed, if there is one. */
    public boolean kickAgain(GatewayLink link, long session) {
        Kick missed = kicks.get(new Place(link.gateway, session));
        if (missed != null) {
            link.next().kick(session, missed.code(), missed.reason());
        }
        return missed != null;
    }

    private void remove(long session) {
        outbox.unroute(session);
        GameSession seat = bySession.remove(session);
        if (seat != null) {
            byName.remove(Names.key(seat.ticket.name()));
        }
    }
}
