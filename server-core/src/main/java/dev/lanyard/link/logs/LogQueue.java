package dev.lanyard.link.logs;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Log lines on their way to one slower reader. Adding never waits: what does not fit is dropped and counted. */
public final class LogQueue {
    /** In characters, with {@link #LINE_OVERHEAD} for each line. */
    private static final long CAPACITY = 2_000_000;

    private static final int LINE_OVERHEAD = 100;

    private List<LogLine> lines = new ArrayList<>();
    private long weight;
    private long dropped;
    private boolean woken;
    private boolean readerBusy;

    /** Lines, oldest first, and how many did not fit since the last batch. */
    public record Batch(List<LogLine> lines, long dropped) {}

    public synchronized void add(LogLine line) {
        // Warnings have room of their own, so that a flood of chatter does not hide why something failed.
        long limit = line.level().compareTo(Level.WARN) >= 0 ? CAPACITY * 5 / 4 : CAPACITY;
        if (weight >= limit) {
            dropped++;
            return;
        }
        lines.add(line);
        weight += LINE_OVERHEAD
                + line.text().length()
                + (line.stack() == null ? 0 : line.stack().length());
        wake();
    }

    public synchronized void addAll(List<LogLine> more) {
        more.forEach(this::add);
    }

    /** Counts lines that an earlier queue dropped. */
    public synchronized void addDropped(long count) {
        if (count > 0) {
            dropped += count;
            wake();
        }
    }

    /** Makes {@link #await} return even if there are no lines. */
    public synchronized void wake() {
        if (!woken) {
            woken = true;
            notifyAll();
        }
    }

    /** The reader says that it has dealt with all that it took, and waits for more. */
    public synchronized void await() throws InterruptedException {
        readerBusy = false;
        notifyAll();
        while (!woken) {
            wait();
        }
        woken = false;
        readerBusy = true;
    }

    public synchronized Batch take() {
        Batch batch = new Batch(lines, dropped);
        lines = new ArrayList<>();
        weight = 0;
        dropped = 0;
        return batch;
    }

    /** Waits until the reader has dealt with everything, but no longer than this. */
    public synchronized void awaitDrained(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            while ((woken || readerBusy) && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }
}
