package dev.lanyard.storage.database;

import java.nio.file.FileSystemException;
import java.sql.SQLException;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.sqlite.SQLiteErrorCode;

/** A database cannot be opened, read or written. The message names the file and the cause. */
public final class StoreException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public StoreException(String message, @Nullable Throwable cause) {
        super(message, cause);
    }

    static StoreException because(String what, Exception cause) {
        // Its message may be no more than a path.
        String why = cause instanceof FileSystemException ? cause.toString() : cause.getMessage();
        return new StoreException(what + ": " + why + ".", cause);
    }

    /** Whether the file itself is damaged, foreign or too new, where otherwise the disk or a lock is in the way. */
    public boolean isAboutContent() {
        return getCause() == null
                || (getCause() instanceof SQLException failure
                        && (failure.getErrorCode() == SQLiteErrorCode.SQLITE_CORRUPT.code
                                || failure.getErrorCode() == SQLiteErrorCode.SQLITE_NOTADB.code));
    }

    /** A sentence on any failure of work on the databases. */
    public static String explain(Throwable failure) {
        Throwable cause =
                failure instanceof CompletionException && failure.getCause() != null ? failure.getCause() : failure;
        return cause instanceof StoreException ? String.valueOf(cause.getMessage()) : cause + ".";
    }
}
