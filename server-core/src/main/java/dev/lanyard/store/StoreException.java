package dev.lanyard.store;

import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** A database cannot be opened, read or written. The message names the file and the cause. */
public final class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1;

    StoreException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    /** A sentence on any failure of work on the databases. */
    public static String explain(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        return cause instanceof StoreException ? String.valueOf(cause.getMessage()) : cause + ".";
    }
}
