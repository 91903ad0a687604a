package dev.lanyard.store;

import org.jspecify.annotations.Nullable;

/** A database cannot be opened, read or written. The message names the file and the cause. */
public final class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1;

    StoreException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }
}
