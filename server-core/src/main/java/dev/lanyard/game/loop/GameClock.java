package dev.lanyard.game.loop;

import dev.lanyard.link.control.ProcessClock;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Game time: the time since the start, less what was spent paused, suspended or in a debugger. It belongs to the main loop. */
public final class GameClock {
    /** With a debugger port open, the loop reads the clock this often, so a longer silence was a breakpoint. */
    private static final long DEBUG_WAIT_NANOS = TimeUnit.MILLISECONDS.toNanos(250);

    private static final long BREAKPOINT_NANOS = 4 * DEBUG_WAIT_NANOS;
    private static final long LONGEST_WAIT_NANOS = TimeUnit.HOURS.toNanos(1);

    /** Clients run copies of this clock, which drift, and are as late as the message that set them. */
    private static final long NEWS_NANOS = TimeUnit.SECONDS.toNanos(10);

    private final LongSupplier source;
    private final ProcessClock process;
    private final boolean debuggable;
    private long lastReading;
    private long suspendedNanos;
    private long gameNanos;
    private long newsDueNanos = NEWS_NANOS;
    private volatile boolean paused;

    /** The process's clock has the same source. */
    public GameClock(LongSupplier source, ProcessClock process, boolean debuggable) {
        this.source = source;
        this.process = process;
        this.debuggable = debuggable;
        lastReading = source.getAsLong();
        suspendedNanos = process.suspendedNanos(lastReading);
    }

    /** Runs the action, on another thread, after each suspension of the process. */
    public void onResume(Runnable action) {
        process.onResume(length -> action.run());
    }

    /** Brings game time up to date, and returns the real time. */
    public long read() {
        long now = source.getAsLong();
        long passed = now - lastReading;
        // A suspension that began just after this reading is taken off the next ones.
        long suspended = Math.min(passed, process.suspendedNanos(now) - suspendedNanos);
        suspendedNanos += suspended;
        long lost = debuggable && passed > BREAKPOINT_NANOS ? passed : suspended;
        if (!paused) {
            gameNanos += passed - lost;
        }
        if (lost > 0) {
            newsDueNanos = gameNanos;
        }
        lastReading = now;
        return now;
    }

    /** Game time at the last reading. */
    public long millis() {
        return TimeUnit.NANOSECONDS.toMillis(gameNanos);
    }

    /** How long the loop may sleep if the next thing is due at this game time. */
    public long nanosUntil(long dueMillis) {
        long wait = TimeUnit.MILLISECONDS.toNanos(dueMillis) - gameNanos;
        return Math.min(paused && wait > 0 ? Long.MAX_VALUE : wait, debuggable ? DEBUG_WAIT_NANOS : LONGEST_WAIT_NANOS);
    }

    public void setPaused(boolean value) {
        read();
        paused = value;
        newsDueNanos = gameNanos;
    }

    /** Whether clients should be told the time now: it has stopped, started or jumped, or they last were long ago. */
    public boolean takeNews() {
        boolean due = gameNanos >= newsDueNanos;
        if (due) {
            newsDueNanos = gameNanos + NEWS_NANOS;
        }
        return due;
    }

    /** Any thread may ask. */
    public boolean isPaused() {
        return paused;
    }

    /** Game time is this from now on. */
    public void startAt(long millis) {
        read();
        gameNanos = TimeUnit.MILLISECONDS.toNanos(millis);
        newsDueNanos = gameNanos + NEWS_NANOS;
    }

    public void skip(long millis) {
        gameNanos += TimeUnit.MILLISECONDS.toNanos(millis);
        newsDueNanos = gameNanos;
    }
}
