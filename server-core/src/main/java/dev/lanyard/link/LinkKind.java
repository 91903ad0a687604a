package dev.lanyard.link;

import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;

/** How gateways reach the game. Each process finds it out once, where it is wired, and hands it to its parts. */
public enum LinkKind {
    /** A loopback socket between the one gateway and the one game of a supervisor. */
    LOCAL,
    /** Redis, which joins one game to any number of gateways, on any machines. */
    REDIS;

    public static LinkKind of(Settings settings) {
        return settings.get(Keys.REDIS).isEmpty() ? LOCAL : REDIS;
    }

    /** Whether a game that is told to stop tells its gateways so by itself, since they may be on other nodes. */
    public boolean gameTellsGateways() {
        return this == REDIS;
    }
}
