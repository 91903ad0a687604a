package dev.lanyard.link.control;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** A task that is due at a time of a {@link ProcessClock}. */
public final class Deadline {
    private final ProcessClock clock;
    private final long due;
    private final ScheduledExecutorService executor;
    private final Runnable task;
    private volatile Future<?> timer;

    Deadline(ProcessClock clock, Duration delay, ScheduledExecutorService executor, Runnable task) {
        this.clock = clock;
        this.executor = executor;
        this.task = task;
        due = clock.nanos() + delay.toNanos();
        timer = executor.schedule(this::check, delay.toNanos(), TimeUnit.NANOSECONDS);
    }

    /** The executor's own clock has gone on through any suspension. */
    private void check() {
        long left = due - clock.nanos();
        if (left > 0) {
            timer = executor.schedule(this::check, left, TimeUnit.NANOSECONDS);
        } else {
            task.run();
        }
    }

    public Duration remaining() {
        return Duration.ofNanos(Math.max(0, due - clock.nanos()));
    }

    /** Call it on the executor's thread. */
    public void cancel() {
        timer.cancel(false);
    }
}
