package dev.lanyard.gateway;

import dev.lanyard.gateway.Session.State;
import dev.lanyard.link.ToGateway;
import dev.lanyard.protocol.LoginReply;
import dev.lanyard.wire.Codes;
import io.netty.buffer.ByteBuf;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries out what the game sends. A frame for a session that has gone meanwhile is dropped. */
final class GameOutput implements ToGateway {
    private static final Logger LOG = LoggerFactory.getLogger(GameOutput.class);

    private final Relay relay;

    GameOutput(Relay relay) {
        this.relay = relay;
    }

    @Override
    public void send(long session, int id, ByteBuf source, int index, int length) {
        Session found = relay.session(session);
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
        for (Session session : relay.sessions()) {
            if (session.isLoggedIn()) {
                session.connection.send(id, source, index, length);
            }
        }
    }

    @Override
    public void loginAnswered(long id, LoginReply reply, byte[] ticket) {
        Session session = relay.session(id);
        if (session == null) {
            return;
        }
        session.connection.send(reply);
        session.credentials = ticket;
        var line = LOG.atInfo().addKeyValue("player", session.name);
        if (reply.code() == Codes.OK) {
            session.state = State.PLAYING;
            line.log("{} logged in from {}", session.name, session.connection.address());
        } else {
            relay.forget(session);
            line.log("{} at {} was refused: {}", session.name, session.connection.address(), reply.reason());
        }
    }

    @Override
    public void left(long id) {
        Session session = relay.session(id);
        if (session != null) {
            relay.loggedOut(session);
        }
    }

    @Override
    public void kick(long id, int code, String reason) {
        Session session = relay.session(id);
        if (session != null) {
            session.connection.close(code, reason, "kicked by the game: " + reason);
            relay.forget(session);
        }
    }

    @Override
    public void acknowledge(int handled, int refused, int failed) {
        relay.acknowledged(handled, refused, failed);
    }
}
