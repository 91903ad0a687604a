package dev.lanyard.game.sessions;

/** How a game, in Java or external, follows what happens to its sessions. It is called on the game's loop. */
public interface Presence {
    /** The session's output goes to its {@link GameSession#link} from now on. */
    void routed(GameSession session);

    /** The session has a new ticket. */
    default void reissued(GameSession session) {}

    /** A gateway has been told to disconnect a session. */
    default void kicked(long gateway, long session, int code, String reason) {}

    /** Its client has dropped or is back: see {@link GameSession#connected}. */
    void connectionChanged(GameSession session);

    /** The session ends when this returns. Its player may have left already, or never have joined. */
    void leave(GameSession session);
}
