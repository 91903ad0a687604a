package dev.lanyard.link;

import dev.lanyard.protocol.Login;
import io.netty.buffer.ByteBuf;

/** The frames that a gateway sends. A session's id is never used again. */
public interface ToGame {
    /** A request from a logged-in session. The body is valid only during the call. */
    void request(long session, int id, ByteBuf source, int index, int length);

    /** Answered by {@link ToGateway#loginAnswered}. */
    void login(long session, Login login, Origin origin);

    /** A session that an earlier game process admitted, with the ticket that it was given then. */
    void rejoin(long session, byte[] ticket);

    /** The session has logged out or lost its connection. Answered by {@link ToGateway#left}. */
    void leave(long session);

    /** Nothing follows: the game should finish and close the link. */
    void stop();
}
