package dev.lanyard.gateway;

import dev.lanyard.link.control.Deadline;
import org.jspecify.annotations.Nullable;

/**
 * Where one connection stands with the game. It outlives the socket until its last held request has gone, and for the
 * grace period if its client can resume.
 */
final class Session {
    enum State {
        ANONYMOUS,
        LOGGING_IN,
        PLAYING,
        /** Logged in as a guest, and waiting to hear whether the name is now registered. */
        REGISTERING,
        /** Logged in, and waiting for a new game process to load the player. */
        REJOINING,
        LOGGING_OUT
    }

    final Connection connection;
    final Inbox inbox;

    State state = State.ANONYMOUS;

    /** What the game knows the current login by. */
    long id;

    String name = "";

    /** The login that awaits its answer, in case the game dies first. */
    byte @Nullable [] login;

    byte[] ticket = new byte[0];

    /** Requests that the game has been sent and has not acknowledged. */
    int inFlight;

    /** How long the player's place is kept once the connection is lost. */
    int graceSeconds;

    /** Ends the grace period; null unless that is running. */
    @Nullable
    Deadline expiry;

    boolean missedRestart;

    Session(Connection connection, Inbox inbox) {
        this.connection = connection;
        this.inbox = inbox;
    }

    boolean isLoggedIn() {
        return state != State.ANONYMOUS && state != State.LOGGING_IN;
    }

    /** Whether frames have to wait until the game has answered. */
    boolean awaitsAnswer() {
        return state != State.ANONYMOUS && state != State.PLAYING;
    }

    /** Whether the next move is the game's. */
    boolean isWaiting() {
        return awaitsAnswer() || !inbox.isEmpty();
    }

    boolean hasRequestWaiting() {
        return inFlight > 0 || inbox.requests() > 0;
    }

    /** Whether the game has yet to deal with something that the client sent. */
    boolean isOwedAnswers() {
        return inFlight > 0 || !inbox.isEmpty() || (awaitsAnswer() && state != State.REJOINING);
    }

    String shownName() {
        return isLoggedIn() ? name : "";
    }
}
