package dev.lanyard.gateway;

import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.Requests;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.traffic.Tap;
import dev.lanyard.gateway.Session.State;
import dev.lanyard.link.frames.ToGame;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Setting;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufUtil;
import io.netty.buffer.Unpooled;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Carries sessions' frames to the game in order. A frame goes at once if it can, and is held while its login is
 * undecided, the window is full or there is no game.
 */
final class Relay {
    static final String GAME_STOPPED = "The game stopped before it confirmed this request.";
    static final String CLOSED_FIRST = "The connection closed before the game took this request.";

    private final Totals totals;
    private final ScheduledExecutorService loop;
    private final RequestWindow window = new RequestWindow();
    private final LoadShedder backlog;
    private final LoginGate logins;

    /** Sessions with something left to pass on, in the order of their turns. */
    private final Set<Session> waiting = new LinkedHashSet<>();

    final Sessions sessions;
    final Departures departures;
    final PauseTracker pauses;
    final Tap tap = new Tap();

    private @Nullable GameLink link;
    private boolean resumeDue;
    private boolean closed;

    Relay(Limits limits, Totals totals, long sessionBase, ScheduledExecutorService loop) {
        sessions = new Sessions(limits, sessionBase);
        logins = new LoginGate(this, sessions);
        departures = new Departures(this, sessions, loop);
        pauses = new PauseTracker(sessions);
        backlog = new LoadShedder(limits.waitSeconds());
        this.loop = loop;
        this.totals = totals;
    }

    void offer(Session session, int id, ByteBuf source, int index, int length) {
        if (closed) {
            refuse(session, id, Codes.BUSY, "The server is shutting down.");
        } else if (backlog.isTooLong(unanswered()) && id != Wire.LOGIN && session.hasRequestWaiting()) {
            refuseAsFull(session, id, Keys.WAIT_SECONDS);
        } else if (!session.inbox.isEmpty() || !pass(session, id, source, index, length)) {
            Setting<Integer> limit = session.inbox.limitAgainst(id, length, session.isLoggedIn());
            if (limit == null) {
                session.inbox.add(new Frame(id, ByteBufUtil.getBytes(source, index, length)));
                waiting.add(session);
                if (pauses.isPaused() || pauses.isInDebugger() || link == null) {
                    show(session, id, length, "held until the game goes on");
                }
            } else {
                refuseAsFull(session, id, limit);
            }
        }
    }

    private void refuseAsFull(Session session, int id, Setting<Integer> limit) {
        refuse(session, id, Codes.BUSY, "The game is not keeping up and the queue is full (" + limit.key() + ").");
    }

    /** Call it at intervals. */
    void check(long now) {
        pauses.check(now);
        backlog.check(now, unanswered(), link != null && !pauses.isPaused() && !pauses.isInDebugger());
    }

    private long unanswered() {
        return totals.heldRequests + window.size();
    }

    void refuse(Session session, int id, int code, String reason) {
        if (id != Wire.LOGIN) {
            totals.refused++;
        }
        if (tap.filter() != null) {
            show(session, id, 0, Tap.outcome(code, reason));
        }
        session.connection.refuse(id, code, reason);
    }

    /** Tells the Traffic page of a frame that has not reached the game. Its body could be a login, so it is left out. */
    private void show(Session session, int id, int length, String outcome) {
        if (tap.wants(true, id, false) && tap.wants(session.shownName())) {
            String sender = session.isLoggedIn() ? session.name : session.connection.address();
            tap.add(
                    false,
                    () -> new Exchange(
                            System.currentTimeMillis(),
                            true,
                            sender,
                            id,
                            "",
                            length,
                            -1,
                            outcome,
                            false,
                            Tap.text("Not shown: the game has not seen it.")));
        }
    }

    /** Deals with a frame, or says that it has to wait. */
    private boolean pass(Session session, int id, ByteBuf source, int index, int length) {
        if (session.awaitsAnswer()) {
            return false;
        }
        if (id == Wire.LOGIN) {
            return logins.pass(session, ByteBufUtil.getBytes(source, index, length), openLink());
        }
        if (session.state == State.ANONYMOUS) {
            refuse(session, id, Codes.NOT_LOGGED_IN, "Log in first.");
        } else if (!Wire.isForGame(id)) {
            refuse(session, id, Codes.UNKNOWN_ID, "Id " + id + " belongs to the framework.");
        } else {
            GameLink game = openLink();
            if (game == null || !window.hasRoomFor(session) || (pauses.isPaused() && !closed)) {
                return false;
            }
            window.add(session, id, length);
            game.next().request(session.id, id, source, index, length);
        }
        return true;
    }

    /** Gives each waiting session a turn, for as long as the window has room. */
    void resume() {
        resumeDue = false;
        int departing;
        do {
            departing = sessions.departingNames();
            for (int turns = waiting.size(); turns > 0 && !waiting.isEmpty() && !window.isFull(); turns--) {
                Session session = waiting.iterator().next();
                waiting.remove(session);
                advance(session);
            }
        } while (sessions.departingNames() < departing); // A leave has gone, so a login that was behind it can follow.
        if (closed && waiting.isEmpty() && link != null) {
            link.stop();
        }
    }

    private void advance(Session session) {
        Connection connection = session.connection;
        boolean gone = connection.hasEnded();
        if (gone && session.state == State.ANONYMOUS && !connection.isAnswering()) {
            discardHeld(session);
        }
        for (Frame frame; (frame = session.inbox.take()) != null; ) {
            if (!pass(session, frame.id(), Unpooled.wrappedBuffer(frame.body()), 0, frame.body().length)) {
                session.inbox.putBack(frame);
                waiting.add(session);
                return;
            }
        }
        if (closed || session.state == State.ANONYMOUS) {
            connection.closeIfAnswered();
        }
        if (gone && (session.awaitsAnswer() || connection.isAnswering())) {
            waiting.add(session);
        } else if (gone) {
            departures.drained(session);
        }
    }

    /** Writes frames that only matter to a game that is running now. */
    void tellGame(Consumer<ToGame> frames) {
        GameLink game = openLink();
        if (game != null) {
            frames.accept(game.next());
        }
    }

    /** The session's connection has ended. Its player leaves once its held requests have gone, and it awaits no answers. */
    void ended(Session session) {
        if (session.state == State.ANONYMOUS) {
            if (!session.connection.isAnswering()) {
                discardHeld(session);
                waiting.remove(session);
            }
            return;
        }
        sessions.markDeparting(session);
        waiting.add(session);
        // Not at once: the caller may be halfway through the sessions, or through the game's batch.
        if (!resumeDue) {
            resumeDue = true;
            loop.execute(this::resume);
        }
    }

    void discardHeld(Session session) {
        for (Frame frame; (frame = session.inbox.take()) != null; ) {
            refuse(session, frame.id(), Codes.BUSY, CLOSED_FIRST);
        }
    }

    void acknowledged(int handled, int refused, int failed) {
        window.remove(handled + refused + failed, (session, id) -> {});
        backlog.finished(handled + refused + failed);
        totals.handled += handled;
        totals.refused += refused;
        totals.failed += failed;
    }

    void linked(GameLink game, boolean restarted) {
        link = game;
        if (restarted) {
            backlog.restarted();
        }
        for (Session session : sessions.oldestFirst()) {
            if (restarted) {
                announceRestart(session);
            }
            session.state = State.REJOINING;
            game.next().rejoin(session.id, session.ticket);
        }
        game.next().listed();
        departures.repeatKicks(game);
        resume();
    }

    void announceRestart(Session session) {
        session.missedRestart = session.connection.hasEnded();
        session.connection.sendError(Wire.NOTICE, Codes.GAME_RESTARTED, "The game has restarted.");
    }

    int unconfirmed() {
        return window.size();
    }

    void unlinked(String reason) {
        link = null;
        pauses.gameGone();
        totals.failed += window.size();
        window.remove(window.size(), (session, id) -> {
            show(session, id, 0, Tap.outcome(Codes.GAME_STOPPED, reason));
            session.connection.sendError(id, Codes.GAME_STOPPED, reason);
        });
        for (Session session : sessions.oldestFirst()) {
            if (session.login != null) {
                session.inbox.putBack(new Frame(Wire.LOGIN, session.login));
                sessions.setLogin(session, null);
                waiting.add(session);
            }
            switch (session.state) {
                case LOGGING_OUT -> departures.loggedOut(session);
                case LOGGING_IN -> sessions.forget(session);
                default -> session.state = State.PLAYING;
            }
        }
        resume();
    }

    /** Tells the game to finish, and holds input for the next one. A gateway that is closing tells it later. */
    void release() {
        if (link != null && !closed) {
            link.stop();
        }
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

    Requests requests() {
        return new Requests(totals.received, totals.handled, totals.refused, totals.failed, unanswered());
    }
}
