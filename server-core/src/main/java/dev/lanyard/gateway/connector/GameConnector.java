package dev.lanyard.gateway.connector;

import dev.lanyard.engine.protocol.ProtocolKind;
import io.netty.buffer.ByteBuf;

/** Makes links to the game, one at a time. */
public interface GameConnector {
    String GAME_STOPPED = "The game stopped before it confirmed this request.";

    /** Starts waiting for a game, and tells the supervisor once one can find this gateway. */
    void open(int playersPort);

    /** The gateway is stopping, and needs no link after the present one. */
    default void retire() {}

    /** What a connector tells the gateway. */
    interface Listener {
        /**
         * A game has linked.
         *
         * @param world the id of the game's world, or 0 if it cannot tell which requests it has applied
         * @param restarted whether the game process is new, or has given up on this gateway since its last link
         */
        void linked(GameLink game, ProtocolKind protocol, long world, boolean restarted);

        /** A batch of the game's, without its length. It is valid only during the call. */
        void received(ByteBuf batch);

        /** The link may take more now, so held input should be tried again. */
        void resume();

        /** The game wants to be told that nothing more follows. */
        void releaseGame();

        /** How many requests the game has been sent and has not confirmed. */
        int unconfirmed();

        /** The reason is for the requests that the game has not confirmed, should they fail. */
        void unlinked(String reason);
    }
}
