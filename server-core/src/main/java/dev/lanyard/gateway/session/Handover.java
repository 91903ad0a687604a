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

    /** Settles what the game left undecided. A login goes back to its inbox, and {@code onHeld} hears of that. */
    public void unlinked(Consumer<Session> onHeld) {
        for (Session session : sessions.oldestFirst()) {
            if (session.login != null) {
                session.inbox.putBack(new Frame(Wire.LOGIN, session.login));
                sessions.setLogin(session, null);
                onHeld.accept(session);
            }
            switch (session.state) {
                case LOGGING_OUT -> departures.loggedOut(session);
                case LOGGING_IN -> sessions.forget(session);
                default -> session.state = Session.State.PLAYING;
            }
        }
    }

    /** Lists every session for the game. Each one's input is held until it has {@link #rejoined}. */
    public void linked(GameLink game, boolean restarted) {
        for (Session session : sessions.oldestFirst()) {
            if (restarted) {
                session.announceRestart();
            }
            session.state = Session.State.REJOINING;
            game.next().rejoin(session.id, session.ticket, -1);
        }
        game.next().listed();
        departures.repeatKicks(game);
    }

    public void rejoined(long id) {
        Session session = sessions.get(id);
        if (session != null) {
            session.state = Session.State.PLAYING;
            link.tell(game -> game.presence(id, session.expiry == null));
        }
    }
}
