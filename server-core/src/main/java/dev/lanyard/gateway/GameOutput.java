package dev.lanyard.gateway;

import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.LoginReply;
import dev.lanyard.gateway.Session.State;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.link.frames.ToGateway;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import io.netty.buffer.ByteBuf;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out what the game sends. A frame for a session that has gone meanwhile is dropped. */
final class GameOutput implements ToGateway {
    private static final Logger LOG = LoggerFactory.getLogger(GameOutput.class);

    private final Relay relay;
    private final Sessions sessions;

    GameOutput(Relay relay) {
        this.relay = relay;
        sessions = relay.sessions;
    }

    @Override
    public void send(long session, int id, ByteBuf source, int index, int length) {
        Session found = sessions.get(session);
        if (found != null) {
            found.connection.send(id, source, index, length);
        }
    }

    @Override
    public void sendToMany(long[] sessions, int id, ByteBuf source, int index, int length) {
        for (long session : sessions) {
            send(session, id, source, index, length);
        }
    }

    @Override
    public void sendToEveryone(int id, ByteBuf source, int index, int length) {
        for (Session session : sessions.all()) {
            if (session.isLoggedIn()) {
                session.connection.send(id, source, index, length);
            }
        }
    }

    @Override
    public void loginAnswered(long id, LoginReply reply, long as) {
        Session session = sessions.get(id);
        if (session == null) {
            relay.tellGame(game -> game.leave(id));
        } else if (reply.code() != Codes.OK) {
            refuse(session, reply);
        } else if (as != id) {
            resume(session, sessions.get(as), reply);
        } else {
            accept(session, reply, session.state == State.REGISTERING ? "registered" : "logged in");
        }
    }

    @Override
    public void loginMoved(long id, LoginReply reply, long as) {
        Session session = sessions.get(id);
        if (session == null) {
            relay.tellGame(game -> game.leave(as));
        } else {
            sessions.renumber(session, as);
            accept(session, reply, "resumed");
            reportReturn(session);
        }
    }

    @Override
    public void loginAnsweredWith(long id, int code, byte[] frame) {
        Session session = sessions.get(id);
        if (session == null) {
            relay.tellGame(game -> game.leave(id));
            return;
        }
        session.connection.send(new Frame(Wire.LOGIN, frame));
        if (code == Codes.OK) {
            admit(session, "logged in");
        } else {
            turnAway(session, "The game answered with code " + code + ".");
        }
    }

    private void accept(Session session, LoginReply reply, String what) {
        session.connection.send(reply);
        session.graceSeconds = reply.graceSeconds();
        admit(session, what);
    }

    private void admit(Session session, String what) {
        session.state = State.PLAYING;
        sessions.setLogin(session, null);
        relay.pauses.greet(session);
        LOG.atInfo()
                .addKeyValue("player", session.name)
                .log("{} {} from {}", session.name, what, session.connection.address());
    }

    private void refuse(Session session, LoginReply reply) {
        relay.refuse(session, Wire.LOGIN, reply.code(), reply.reason());
        turnAway(session, reply.reason());
    }

    private void turnAway(Session session, String reason) {
        sessions.setLogin(session, null);
        if (session.state == State.REGISTERING) {
            session.state = State.PLAYING;
        } else {
            sessions.forget(session);
        }
        LOG.atInfo()
                .addKeyValue("player", session.name)
                .log("{} at {} was refused: {}", session.name, session.connection.address(), reason);
    }

    private void resume(Session session, @Nullable Session earlier, LoginReply reply) {
        if (earlier == null || earlier.state != State.PLAYING || earlier.graceSeconds == 0) {
            // It expired, logged out or was kicked while the game was deciding.
            refuse(session, LoginReply.refused(Codes.LOGIN_REFUSED, "That session has ended."));
            return;
        }
        earlier.connection.close(
                Codes.KICKED, "You resumed from another connection.", "it resumed from another connection");
        relay.discardHeld(earlier);
        sessions.replace(earlier, session);
        accept(session, reply, "resumed");
        if (earlier.missedRestart) {
            relay.announceRestart(session);
        }
        reportReturn(session);
    }

    private void reportReturn(Session session) {
        relay.tellGame(game -> {
            // The old socket may have looked open to the last, and the game still has to know that messages were lost.
            game.presence(session.id, false);
            game.presence(session.id, true);
        });
    }

    @Override
    public void remember(long id, byte[] ticket) {
        Session session = sessions.get(id);
        if (session != null) {
            session.ticket = ticket;
        }
    }

    @Override
    public void rejoined(long id) {
        Session session = sessions.get(id);
        if (session != null) {
            session.state = State.PLAYING;
            relay.tellGame(game -> game.presence(id, session.expiry == null));
        }
    }

    @Override
    public void mark(long id) {
        GameLink asking = relay.link();
        Runnable answer = () -> {
            if (Objects.equals(relay.link(), asking)) {
                relay.tellGame(game -> game.drained(id));
            }
        };
        Session session = sessions.get(id);
        if (session == null) {
            answer.run();
        } else {
            session.connection.mark(answer);
        }
    }

    @Override
    public void paused(boolean paused) {
        relay.pauses.setPaused(paused);
    }

    @Override
    public void pulse() {
        relay.pauses.pulse(ProcessClock.SYSTEM.nanos());
    }

    @Override
    public void left(long id) {
        relay.departures.confirmed(id);
        Session session = sessions.get(id);
        if (session != null) {
            relay.departures.loggedOut(session);
        }
    }

    @Override
    public void kick(long id, int code, String reason) {
        relay.departures.confirmed(id);
        Session session = sessions.get(id);
        if (session != null) {
            session.connection.close(code, reason, "kicked by the game: " + reason);
            sessions.forget(session);
        }
    }

    @Override
    public void acknowledge(int handled, int refused, int failed) {
        relay.acknowledged(handled, refused, failed);
    }
}
