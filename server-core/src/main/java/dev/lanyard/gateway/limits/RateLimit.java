package dev.lanyard.gateway.limits;

import java.util.concurrent.TimeUnit;

/** A token bucket that holds one second's worth. */
public final class RateLimit {
    private static final long SECOND = TimeUnit.SECONDS.toNanos(1);

    private final long cost;
    private long credit = SECOND;
    private long updated;

    /** A rate of 0 allows everything. */
    public RateLimit(int perSecond, long now) {
        cost = perSecond == 0 ? 0 : SECOND / perSecond;
        updated = now;
    }

    public boolean allows(long now) {
        credit = Math.min(SECOND, credit + (now - updated));
        updated = now;
        if (credit < cost) {
            return false;
        }
        credit -= cost;
        return true;
    }
}
