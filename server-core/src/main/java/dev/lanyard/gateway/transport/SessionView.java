package dev.lanyard.gateway.transport;

/** What a connection needs to know of its session, for its limits and its status. */
public interface SessionView {
    /** What the game knows the current login by. */
    long id();

    boolean isLoggedIn();

    /** Whether the next move is the game's. */
    boolean isWaiting();

    /** Whether the game has yet to deal with something that the client sent. */
    boolean isOwedAnswers();

    /** The name from the moment that a login is passed on, before the game has accepted it; otherwise empty. */
    String claimedName();

    /** The name once the game has accepted it; otherwise empty. */
    String shownName();

    int heldRequests();
}
