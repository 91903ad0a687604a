package dev.lanyard.wire;

/** The framework's message ids and the limits that are part of the protocol. */
public final class Wire {
    /** The id of a notice, and of the reply to a frame with no readable id. */
    public static final int NOTICE = -1;

    /** A tester reports a bug. */
    public static final int BUG = -3;

    /** Lists, creates and chooses characters, in a game that has turned selection on. */
    public static final int CHARACTERS = -2;

    public static final int HEARTBEAT = 0;
    public static final int LOGIN = 1;
    public static final int FIRST_GAME_ID = 2;

    /** The largest message in either direction, without its framing. */
    public static final int MAX_MESSAGE_BYTES = 1 << 20;

    /** How deeply JSON objects and arrays may nest. */
    public static final int MAX_NESTING = 64;

    private Wire() {}
}
