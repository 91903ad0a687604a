package dev.lanyard.gateway.session;

import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.gateway.connector.CurrentLink;
import dev.lanyard.gateway.connector.GameLink;
import dev.lanyard.wire.Wire;
import java.util.function.Consumer;

/** Takes the sessions from one link to the next, which may be to another game process. */
public final class Handover {
    private final Sessions sessions;
    private final CurrentLink link;
    private final Departures departures;
    private long seen = -1;

    public Handover(Sessions sessions, CurrentLink link, Departures departures) {
        this.sessions = sessions;
        this.link = link;
        this.departures = departures;
    }

    /** Keeps what the next game process will need to take the session over. */
    public void remember(long id, byte[] ticket) {
        Session session = sessions.get(id);
        if (session != null) {
            session.ticket = ticket;
        }
    }

    public void upTo(long outputs) {
        seen = outputs;
    }

    /** How many of the world's outputs the gateway has had; -1 if the world has never said. */
    public long seen() {
        return seen;
    }

    public void holding(long id, long from) {
        Session session = sessions.get(id);
        if (session != null) {
            session.heldFrom = from;
        }
    }

    /** Another world numbers its outputs anew. */
    public void forgetOutput() {
        seen = -1;
        sessions.all().forEach(session -> session.heldFrom = -1);
    }

    /** An undecided login goes back to its inbox, and {@code onHeld} hears of that. A logout stays unanswered. */
    public void unlinked(Consumer<Session> onHeld) {
        for (Session session : sessions.oldestFirst()) {
            if (session.login != null) {
                session.inbox.putBack(new Frame(Wire.LOGIN, session.login));
                sessions.setLogin(session, null);
                onHeld.accept(session);
            }
            if (session.state == Session.State.LOGGING_IN) {
                sessions.forget(session);
            } else if (session.state != Session.State.LOGGING_OUT) {
                session.state = Session.State.PLAYING;
            }
        }
    }

    /** Lists every session for the game. Each one's input is held until it has {@link #rejoined}. */
    public void list(GameLink game, boolean restarted) {
        for (Session session : sessions.oldestFirst()) {
            if (restarted) {
                session.announceRestart();
            }
            session.restartAnnounced = restarted;
            if (session.state != Session.State.LOGGING_OUT) {
                session.state = Session.State.REJOINING;
            }
            game.next().rejoin(session.id, session.ticket, session.heldFrom);
        }
    }

    /** Ends the list, and with it the sessions that are over. Their requests have to be sent again before this. */
    public void finish(GameLink game) {
        departures.repeatLeaves(game);
        game.next().listed();
        departures.repeatKicks(game);
    }

    public void rejoined(long id, boolean afresh) {
        Session session = sessions.get(id);
        if (session == null) {
            // Its logout was answered while the game was still loading it.
            link.tell(game -> game.leave(id));
        } else if (session.state != Session.State.LOGGING_OUT) {
            if (afresh && !session.restartAnnounced) {
                session.announceRestart();
            }
            session.state = Session.State.PLAYING;
            link.tell(game -> game.presence(id, session.expiry == null));
        }
    }
}
