package dev.lanyard.game.meters;

import java.util.concurrent.atomic.AtomicLong;

/** A number that one thread changes and any may read. It costs the writer no more than a plain field. */
public final class Counter {
    private final AtomicLong value = new AtomicLong();

    public void add(long amount) {
        value.setRelease(value.getPlain() + amount);
    }

    public void set(long amount) {
        value.setRelease(amount);
    }

    public long get() {
        return value.getAcquire();
    }
}
