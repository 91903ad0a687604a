package dev.lanyard.game.external;

import dev.lanyard.game.sessions.Ticket;
import dev.lanyard.link.frames.GatewayLink;
import org.jspecify.annotations.Nullable;

/** A name that the game has been told of, or is about to be. */
final class Guest {
    enum State {
        /** Lanyard's own rules, such as bans, are being checked. */
        AT_THE_DOOR,
        LOGGING_IN,
        PLAYING,
        /** The session is over, and the game has yet to be told. */
        DEPARTED,
        /** The game has been told. Its answer must not pass for that to the next login. */
        LOGGING_OUT
    }

    final long session;
    final Ticket ticket;

    /** Whether the client is already logged in, and only this game does not know. */
    final boolean rejoins;

    GatewayLink link;
    State state = State.AT_THE_DOOR;

    /** For how many ticks the game's answer has been awaited. */
    int waited;

    /** A login that waits for the name to be free. */
    @Nullable
    Runnable successor;

    Guest(GatewayLink link, long session, Ticket ticket, boolean rejoins) {
        this.link = link;
        this.session = session;
        this.ticket = ticket;
        this.rejoins = rejoins;
    }

    String name() {
        return ticket.name();
    }

    boolean hasLeft() {
        return state == State.DEPARTED || state == State.LOGGING_OUT;
    }
}
