package dev.lanyard.gateway;

import dev.lanyard.engine.protocol.LoginReply;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.settings.Keys;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ScheduledExecutorService;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Ends sessions: at a logout, at a kick, or when a lost connection's player has not come back in time. */
final class Departures {
    private static final Logger LOG = LoggerFactory.getLogger(Departures.class);

    private final Relay relay;
    private final Sessions sessions;
    private final ScheduledExecutorService loop;

    /** The tickets of kicked sessions, until the game has shown that it knows of the kick. */
    private final Map<Long, byte[]> unrevoked = new HashMap<>();

    Departures(Relay relay, Sessions sessions, ScheduledExecutorService loop) {
        this.relay = relay;
        this.sessions = sessions;
        this.loop = loop;
    }

    /** The session's connection has ended, and all that it sent has been passed on. */
    void drained(Session session) {
        if (session.graceSeconds > 0) {
            keepPlace(session);
            return;
        }
        if (session.state == Session.State.PLAYING) {
            relay.tellGame(game -> game.leave(session.id));
        }
        sessions.forget(session);
    }

    private void keepPlace(Session session) {
        sessions.markDeparted(session);
        if (session.expiry == null) {
            relay.tellGame(game -> game.presence(session.id, false));
            session.expiry =
                    ProcessClock.SYSTEM.after(Duration.ofSeconds(session.graceSeconds), loop, () -> expire(session));
        }
    }

    private void expire(Session session) {
        LOG.atInfo()
                .addKeyValue("player", session.name)
                .log(
                        "{} did not come back within {} s ({})",
                        session.name,
                        session.graceSeconds,
                        Keys.RESUME_SECONDS.key());
        session.graceSeconds = 0;
        relay.ended(session);
    }

    void loggedOut(Session session) {
        LOG.atInfo().addKeyValue("player", session.name).log("{} logged out", session.name);
        sessions.forget(session);
        session.connection.send(LoginReply.LOGGED_OUT);
    }

    /** Ends a kicked session for good: what it has waiting is not run, and its token is revoked. */
    void expel(Session session) {
        relay.discardHeld(session);
        session.graceSeconds = 0;
        unrevoked.put(session.id, session.ticket);
        relay.tellGame(game -> game.revoke(session.ticket));
        relay.ended(session);
    }

    /** The game no longer has this session. */
    void confirmed(long session) {
        unrevoked.remove(session);
    }

    /** Tells a game that has just linked of the kicks that it may have missed. */
    void repeatKicks(GameLink game) {
        unrevoked.forEach((session, ticket) -> {
            game.next().revoke(ticket);
            if (sessions.get(session) == null) {
                game.next().leave(session);
            }
        });
    }
}
