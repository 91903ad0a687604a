package dev.lanyard.game.login;

import dev.lanyard.engine.protocol.Login;
import dev.lanyard.engine.protocol.LoginReply;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSession.CharacterSlot;
import java.util.List;
import java.util.concurrent.CompletableFuture;

/** How a game, in Java or external, takes in a login that Lanyard's rules allow. It is called on the game's loop. */
public interface Admission {
    /**
     * Throws {@link LoginRefusedException} if the game does not take this login.
     *
     * @param takeover whether the login would end another session under its name
     */
    void check(Login login, boolean takeover);

    /** Whether the name has saves that the database may not have yet. */
    default boolean hasUncommittedSaves(String name) {
        return false;
    }

    /** Completes with the name's characters, once the game has finished with the name's last session. */
    CompletableFuture<List<CharacterSlot>> load(String name);

    /**
     * Answers a new session's login, now or later, and lets its player in.
     *
     * @param frame the login, for a game that reads it itself
     * @param welcome the answer, for a game that does not write its own
     */
    void join(GameSession session, byte[] frame, LoginReply welcome);

    /** The same for a session whose client is already logged in. */
    void rejoin(GameSession session);
}
