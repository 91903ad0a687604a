package dev.lanyard.engine.state;

/** Work on the state was given up, because going on could have ended the game. Nothing has changed. */
public final class TooLargeException extends IllegalArgumentException {
    private static final long serialVersionUID = 1;

    TooLargeException(String message) {
        super(message);
    }
}
