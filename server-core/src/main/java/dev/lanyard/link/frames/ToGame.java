package dev.lanyard.link.frames;

import io.netty.buffer.ByteBuf;

/** The frames that a gateway sends. A session's id is never used again. */
public interface ToGame {
    /** A request from a logged-in session. The body is valid only during the call. */
    void request(long session, int id, ByteBuf source, int index, int length);

    /** A login frame that the gateway could read. Answered by {@link ToGateway#loginAnswered}, or one of its like. */
    void login(long session, byte[] body, Origin origin);

    /** A session from before this link. Answered by {@link ToGateway#rejoined}, or a kick. */
    void rejoin(long session, byte[] ticket);

    /** Every session from before this link has been listed. Any other that the game has for this gateway is over. */
    void listed();

    /** A session that can resume has lost its connection, or has a new one. */
    void presence(long session, boolean connected);

    /** The host has kicked the session that had this ticket, so its token must stop working. */
    void revoke(byte[] ticket);

    /** The session has logged out or lost its connection. Answered by {@link ToGateway#left}. */
    void leave(long session);

    /** Answers one {@link ToGateway#mark}. A game that sends none need not listen. */
    default void drained(long session) {}

    /** Nothing follows: the game should finish and close the link. */
    void stop();
}
