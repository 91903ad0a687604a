package dev.lanyard.gateway;

import dev.lanyard.engine.protocol.ProtocolKind;

/** One of the link's two carriers, as the gateway uses it. */
interface GameConnector {
    /** Starts waiting for a game, and tells the supervisor once one can find this gateway. */
    void open(int playersPort);

    /** The gateway is stopping, and needs no link after the present one. */
    default void retire() {}

    /** What a carrier tells the gateway. */
    interface Listener {
        /** {@code restarted} says that the game does not have this gateway's players. */
        void linked(GameLink game, ProtocolKind protocol, boolean restarted);

        /** The reason is for the requests that the game has not confirmed. */
        void unlinked(String reason);
    }
}
