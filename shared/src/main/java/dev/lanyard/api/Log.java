package dev.lanyard.api;

/** Writes to the server's merged log, without ever waiting for it. */
public interface Log {
    /** Detail that is shown only when the log level is {@code debug}. */
    void debug(String text);

    /** Something that happened as it should. */
    void info(String text);

    /** Something odd that the game got past. */
    void warn(String text);

    /** Something that went wrong. */
    void error(String text);
}
