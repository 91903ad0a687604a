package dev.lanyard.game.meters;

import dev.lanyard.admin.LoopStatus;
import java.util.concurrent.atomic.AtomicLong;

/** The work of one of the three threads. */
public final class ThreadMeter {
    private final String name;
    private final Counter messages = new Counter();
    private final Counter busyNanos = new Counter();
    private final AtomicLong offered = new AtomicLong();

    ThreadMeter(String name) {
        this.name = name;
    }

    /** Any thread: this many messages now wait for the thread. */
    public void offered(int count) {
        offered.addAndGet(count);
    }

    /** The thread itself: it has dealt with this many. */
    public void worked(int count, long nanos) {
        messages.add(count);
        busyNanos.add(nanos);
    }

    LoopStatus.ThreadStatus status() {
        long done = messages.get();
        return new LoopStatus.ThreadStatus(name, done, busyNanos.get(), offered.get() - done);
    }
}
