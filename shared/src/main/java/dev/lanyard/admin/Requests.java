package dev.lanyard.admin;

/**
 * What became of the frames that clients sent, heartbeats, logins and logouts apart. The last four add up to the
 * first.
 */
public record Requests(long received, long handled, long refused, long failed, long waiting) {
    public static final Requests NONE = new Requests(0, 0, 0, 0, 0);

    public Requests plus(Requests other) {
        return new Requests(
                received + other.received,
                handled + other.handled,
                refused + other.refused,
                failed + other.failed,
                waiting + other.waiting);
    }
}
