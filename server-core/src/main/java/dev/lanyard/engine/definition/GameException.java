package dev.lanyard.engine.definition;

import org.jspecify.annotations.Nullable;

/** The game cannot run as it is written. The message names the place and says what to write instead. */
public final class GameException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public GameException(String message) {
        super(message);
    }

    public GameException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
