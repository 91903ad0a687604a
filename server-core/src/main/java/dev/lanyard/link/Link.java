package dev.lanyard.link;

/** The link's limits. */
public final class Link {
    public static final int HEADER_BYTES = Integer.BYTES;

    /** A batch is sent as soon as it passes this size, between two events. */
    public static final int FULL_BATCH_BYTES = 256 << 10;

    /** One event's output has to fit in one batch. */
    public static final int MAX_BATCH_BYTES = 64 << 20;

    private Link() {}
}
