package dev.lanyard.gateway;

import dev.lanyard.admin.Requests;
import dev.lanyard.gateway.Session.State;
import dev.lanyard.link.Origin;
import dev.lanyard.net.LocalNetworks;
import dev.lanyard.protocol.Frame;
import dev.lanyard.protocol.Login;
import dev.lanyard.protocol.LoginReply;
import dev.lanyard.protocol.MalformedException;
import dev.lanyard.settings.Setting;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Names;
import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import io.netty.util.NetUtil;
import io.netty.util.collection.LongObjectHashMap;
import io.netty.util.collection.LongObjectMap;
import java.net.InetAddress;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries sessions' frames to the game in order. A frame goes at once if it can, and is held while its login is
 * undecided, the window is full or there is no game.
 */
final class Relay {
    private static final Logger LOG = LoggerFactory.getLogger(Relay.class);

    private final Totals totals;
    private final Executor loop;
    private final int maxSessions;
    private final Window window = new Window();
    private final LocalNetworks localNetworks = new LocalNetworks();
    private final LongObjectMap<Session> sessions = new LongObjectHashMap<>();

    /** Sessions with something left to pass on, in the order of their turns. */
    private final Set<Session> waiting = new LinkedHashSet<>();

    /** Disconnected sessions whose leave has not gone yet, by name. A login under that name goes after them. */
    private final Map<String, Set<Session>> departing = new HashMap<>();

    private @Nullable GameLink link;
    private long lastSessionId;
    private boolean resumeDue;
    private boolean closed;

    Relay(Limits limits, Totals totals, Executor loop) {
        // Sessions outlive their sockets, so clients that come and go while the game is stuck could pile them up.
        maxSessions = 2 * limits.connections();
        this.loop = loop;
        this.totals = totals;
    }

    void offer(Session session, int id, ByteBuf source, int index, int length) {
        if (closed) {
            refuse(session, id, Codes.BUSY, "The server is shutting down.");
        } else if (!session.inbox.isEmpty() || !pass(session, id, source, index, length)) {
            Setting<Integer> limit = session.inbox.limitAgainst(id, length);
            if (limit == null) {
                session.inbox.add(new Frame(id, ByteBufUtil.getBytes(source, index, length)));
                waiting.add(session);
            } else {
                refuse(
                        session,
                        id,
                        Codes.BUSY,
                        "The game is not keeping up and the queue is full (" + limit.key() + ").");
            }
        }
    }

    void refuse(Session session, int id, int code, String reason) {
        if (id != Wire.LOGIN) {
            totals.refused++;
        }
        session.connection.refuse(id, code, reason);
    }

    /** Deals with a frame, or says that it has to wait. */
    private boolean pass(Session session, int id, ByteBuf source, int index, int length) {
        if (session.state == State.LOGGING_IN || session.state == State.LOGGING_OUT) {
            return false;
        }
        if (id == Wire.LOGIN) {
            return passLogin(session, ByteBufUtil.getBytes(source, index, length));
        }
        if (session.state == State.ANONYMOUS) {
            refuse(session, id, Codes.NOT_LOGGED_IN, "Log in first.");
        } else if (id < Wire.FIRST_GAME_ID) {
            refuse(session, id, Codes.UNKNOWN_ID, "Id " + id + " belongs to the framework.");
        } else {
            GameLink game = openLink();
            if (game == null || !window.hasRoomFor(session)) {
                return false;
            }
            window.add(session, id, length);
            game.next().request(session.id, id, source, index, length);
        }
        return true;
    }

    private boolean passLogin(Session session, byte[] body) {
        Login login;
        try {
            login = session.connection.protocol.readLogin(body);
        } catch (MalformedException e) {
            refuse(session, Wire.LOGIN, Codes.MALFORMED, e.reason());
            return true;
        }
        GameLink game = openLink();
        boolean playing = session.state == State.PLAYING;
        if (login.logout() && !playing) {
            refuse(session, Wire.LOGIN, Codes.NOT_LOGGED_IN, "This connection is not logged in.");
        } else if (!login.logout() && playing) {
            int code =
                    Names.key(login.name()).equals(Names.key(session.name)) ? Codes.NAME_IN_USE : Codes.LOGIN_REFUSED;
            refuse(session, Wire.LOGIN, code, "This connection is already logged in. Log out first.");
        } else if (!login.logout() && Names.problem(login.name()).isPresent()) {
            refuse(
                    session,
                    Wire.LOGIN,
                    Codes.LOGIN_REFUSED,
                    Names.problem(login.name()).orElseThrow());
        } else if (game == null) {
            return false;
        } else if (login.logout()) {
            session.state = State.LOGGING_OUT;
            game.next().leave(session.id);
        } else if (departing.containsKey(Names.key(login.name())) || sessions.size() >= maxSessions) {
            return false;
        } else {
            session.state = State.LOGGING_IN;
            session.id = ++lastSessionId;
            session.name = login.name();
            session.credentials = body;
            sessions.put(session.id, session);
            InetAddress from = session.connection.remote.getAddress();
            game.next()
                    .login(
                            session.id,
                            login,
                            new Origin(
                                    NetUtil.toAddressString(from),
                                    localNetworks.contains(from),
                                    session.connection.isSecure()));
        }
        return true;
    }

    /** Gives each waiting session a turn, for as long as the window has room. */
    void resume() {
        resumeDue = false;
        int departures;
        do {
            departures = departing.size();
            for (int turns = waiting.size(); turns > 0 && !waiting.isEmpty() && !window.isFull(); turns--) {
                Session session = waiting.iterator().next();
                waiting.remove(session);
                advance(session);
            }
        } while (departing.size() < departures); // A leave has gone, so a login that was behind it can follow.
        if (closed && waiting.isEmpty() && link != null) {
            link.stop();
        }
    }

    private void advance(Session session) {
        boolean gone = session.connection.hasEnded();
        if (gone && session.state == State.ANONYMOUS) {
            discardHeld(session);
        }
        for (Frame frame; (frame = session.inbox.take()) != null; ) {
            if (!pass(session, frame.id(), Unpooled.wrappedBuffer(frame.body()), 0, frame.body().length)) {
                session.inbox.putBack(frame);
                waiting.add(session);
                return;
            }
        }
        if (gone && session.state == State.LOGGING_IN) {
            waiting.add(session);
        } else if (gone) {
            GameLink game = openLink();
            if (game != null && session.state == State.PLAYING) {
                game.next().leave(session.id);
            }
            forget(session);
        }
    }

    /** The session's connection has ended. Its player leaves once its held requests have gone. */
    void ended(Session session) {
        if (session.state == State.ANONYMOUS) {
            discardHeld(session);
            waiting.remove(session);
            return;
        }
        departing
                .computeIfAbsent(Names.key(session.name), key -> new HashSet<>())
                .add(session);
        waiting.add(session);
        // Not at once: the caller may be halfway through the sessions, or through the game's batch.
        if (!resumeDue) {
            resumeDue = true;
            loop.execute(this::resume);
        }
    }

    void discardHeld(Session session) {
        for (Frame frame; (frame = session.inbox.take()) != null; ) {
            refuse(session, frame.id(), Codes.BUSY, "The connection closed before the game took this request.");
        }
    }

    /** The game no longer knows this session. */
    void forget(Session session) {
        sessions.remove(session.id);
        session.state = State.ANONYMOUS;
        departing.computeIfPresent(Names.key(session.name), (key, others) -> {
            others.remove(session);
            return others.isEmpty() ? null : others;
        });
    }

    void loggedOut(Session session) {
        LOG.atInfo().addKeyValue("player", session.name).log("{} logged out", session.name);
        forget(session);
        session.connection.send(LoginReply.LOGGED_OUT);
    }

    void acknowledged(int handled, int refused, int failed) {
        window.remove(handled + refused + failed, (session, id) -> {});
        totals.handled += handled;
        totals.refused += refused;
        totals.failed += failed;
    }

    void linked(GameLink game) {
        link = game;
        for (Session session : byAge()) {
            session.connection.sendError(Wire.NOTICE, Codes.GAME_RESTARTED, "The game has restarted.");
            game.next().rejoin(session.id, session.credentials);
        }
        resume();
    }

    void unlinked() {
        link = null;
        totals.failed += window.size();
        window.remove(
                window.size(),
                (session, id) -> session.connection.sendError(
                        id, Codes.GAME_STOPPED, "The game stopped before it confirmed this request."));
        for (Session session : byAge()) {
            if (session.state == State.LOGGING_OUT) {
                loggedOut(session);
            } else if (session.state == State.LOGGING_IN) {
                session.inbox.putBack(new Frame(Wire.LOGIN, session.credentials));
                waiting.add(session);
                forget(session);
            }
        }
        resume();
    }

    /** Takes no more frames, and tells the game to finish once the held ones have gone. */
    void close() {
        closed = true;
        resume();
    }

    @Nullable
    GameLink link() {
        return link;
    }

    private @Nullable GameLink openLink() {
        return link == null || link.isStopped() ? null : link;
    }

    @Nullable
    Session session(long id) {
        return sessions.get(id);
    }

    Collection<Session> sessions() {
        return sessions.values();
    }

    private List<Session> byAge() {
        return sessions.values().stream()
                .sorted(Comparator.comparingLong(session -> session.id))
                .toList();
    }

    Requests requests() {
        return new Requests(
                totals.received, totals.handled, totals.refused, totals.failed, totals.heldRequests + window.size());
    }
}
