package dev.lanyard.link.frames;

import java.security.SecureRandom;

/** The link's limits. */
public final class LinkLimits {
    public static final int HEADER_BYTES = Integer.BYTES;

    /** A batch is sent as soon as it passes this size, between two events. */
    public static final int FULL_BATCH_BYTES = 256 << 10;

    /** One event's output has to fit in one batch. */
    public static final int MAX_BATCH_BYTES = 64 << 20;

    /** An id that no gateway has. */
    public static final long NO_GATEWAY = 0;

    /** With the 32 bits that count sessions, it makes the 53 that a JavaScript number holds exactly. */
    private static final long GATEWAY_BITS = (1L << 53) - (1L << 32);

    /** The id of no world, from a game that cannot tell which requests it has applied. */
    public static final long NO_WORLD = 0;

    private LinkLimits() {}

    /** An id for a gateway process. It is random, so that sessions of other gateways, past or present, have other ids. */
    public static long newGatewayId() {
        return new SecureRandom()
                .longs()
                .filter(id -> sessionBase(id) != 0)
                .findFirst()
                .orElseThrow();
    }

    /** The gateway numbers its sessions upwards from here. A game links no two gateways that have the same. */
    public static long sessionBase(long gateway) {
        return gateway & GATEWAY_BITS;
    }
}
