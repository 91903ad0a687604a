package dev.lanyard.gateway.session;

import dev.lanyard.admin.DroppedPlayer;
import dev.lanyard.gateway.limits.Limits;
import dev.lanyard.wire.Names;
import io.netty.util.collection.LongObjectHashMap;
import io.netty.util.collection.LongObjectMap;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The sessions that the game knows of, or is about to. */
public final class Sessions {
    /** Logins pass outside the link's window. Past this, further ones are held like any other input. */
    private static final long MAX_UNDECIDED_BYTES = 8 << 20;

    private final LongObjectMap<Session> byId = new LongObjectHashMap<>();

    /** Disconnected sessions whose end the game has not been told of, by name. A login under that name goes after them. */
    private final Map<String, Set<Session>> departing = new HashMap<>();

    private final int most;
    private long lastId;
    private long undecidedBytes;

    public Sessions(Limits limits, long base) {
        lastId = base;
        // Sessions outlive their sockets, so clients that come and go while the game is stuck could pile them up.
        most = 2 * limits.connections();
    }

    boolean canOpen(String name) {
        return byId.size() < most && undecidedBytes < MAX_UNDECIDED_BYTES && !departing.containsKey(Names.key(name));
    }

    void open(Session session, String name) {
        session.state = Session.State.LOGGING_IN;
        session.id = ++lastId;
        session.name = name;
        session.heldFrom = -1;
        session.connection.updateImpairment();
        byId.put(session.id, session);
        if (session.connection.hasEnded()) {
            markDeparting(session);
        }
    }

    /** Keeps the login that the game is deciding; null when it has. */
    void setLogin(Session session, byte @Nullable [] login) {
        undecidedBytes += (login == null ? 0 : login.length) - (session.login == null ? 0 : session.login.length);
        session.login = login;
    }

    /** Puts a new connection's session in the place of an earlier one, under that one's id. */
    void replace(Session earlier, Session session) {
        forget(earlier);
        session.ticket = earlier.ticket;
        session.heldFrom = earlier.heldFrom;
        renumber(session, earlier.id);
    }

    void renumber(Session session, long id) {
        byId.remove(session.id);
        session.id = id;
        byId.put(session.id, session);
    }

    public void markDeparting(Session session) {
        departing
                .computeIfAbsent(Names.key(session.name), key -> new HashSet<>())
                .add(session);
    }

    void markDeparted(Session session) {
        departing.computeIfPresent(Names.key(session.name), (key, others) -> {
            others.remove(session);
            return others.isEmpty() ? null : others;
        });
    }

    List<Session> departingAs(String name) {
        return List.copyOf(departing.getOrDefault(Names.key(name), Set.of()));
    }

    public int departingNames() {
        return departing.size();
    }

    /** The game no longer knows this session. */
    void forget(Session session) {
        if (byId.get(session.id) == session) {
            byId.remove(session.id);
        }
        session.state = Session.State.ANONYMOUS;
        session.connection.updateImpairment();
        setLogin(session, null);
        session.graceSeconds = 0;
        if (session.expiry != null) {
            session.expiry.cancel();
            session.expiry = null;
        }
        markDeparted(session);
    }

    public @Nullable Session get(long id) {
        return byId.get(id);
    }

    /** A live view. */
    public Collection<Session> all() {
        return byId.values();
    }

    public List<DroppedPlayer> dropped() {
        List<DroppedPlayer> dropped = new ArrayList<>();
        for (Session session : byId.values()) {
            if (session.expiry != null) {
                dropped.add(new DroppedPlayer(
                        session.name, session.expiry.remaining().toMillis()));
            }
        }
        return dropped;
    }

    public List<Session> oldestFirst() {
        return byId.values().stream()
                .sorted(Comparator.comparingLong(session -> session.id))
                .toList();
    }
}
