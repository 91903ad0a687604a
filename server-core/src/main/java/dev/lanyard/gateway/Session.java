package dev.lanyard.gateway;

/** Where one connection stands with the game. It outlives the socket until its last held request has gone. */
final class Session {
    enum State {
        ANONYMOUS,
        LOGGING_IN,
        PLAYING,
        LOGGING_OUT
    }

    final Connection connection;
    final Inbox inbox;

    State state = State.ANONYMOUS;

    /** What the game knows the current login by. */
    long id;

    String name = "";

    /** While logging in, the login, in case the game dies before it answers; afterwards, the game's ticket. */
    byte[] credentials = new byte[0];

    /** Requests that the game has been sent and has not acknowledged. */
    int inFlight;

    Session(Connection connection, Inbox inbox) {
        this.connection = connection;
        this.inbox = inbox;
    }

    boolean isLoggedIn() {
        return state == State.PLAYING || state == State.LOGGING_OUT;
    }

    /** Whether the next move is the game's. */
    boolean isWaiting() {
        return state == State.LOGGING_IN || !inbox.isEmpty();
    }

    String shownName() {
        return isLoggedIn() ? name : "";
    }
}
