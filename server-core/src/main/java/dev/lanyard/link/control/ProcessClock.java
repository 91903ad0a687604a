package dev.lanyard.link.control;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.LongSupplier;

/**
 * The time for which this process has run. It stands still while the whole process is suspended, as when a lid closes,
 * so whatever is timed by it is paused too. A thread that does nothing else ticks it, so a busy or stuck thread does not
 * stop it. Any thread may use it.
 */
public final class ProcessClock {
    private static final long TICK_MILLIS = 100;

    /** Of a longer gap between two ticks, only this much counts. */
    private static final long MAX_GAP_NANOS = TimeUnit.MILLISECONDS.toNanos(5 * TICK_MILLIS);

    public static final ProcessClock SYSTEM = started();

    private final LongSupplier source;
    private final List<Consumer<Duration>> listeners = new CopyOnWriteArrayList<>();
    private volatile Tick last;

    private record Tick(long at, long suspendedNanos) {
        long suspendedBy(long reading) {
            return suspendedNanos + Math.max(0, reading - at - MAX_GAP_NANOS);
        }
    }

    /** A clock that its owner has to {@link #tick}. */
    public ProcessClock(LongSupplier source) {
        this.source = source;
        last = new Tick(source.getAsLong(), 0);
    }

    private static ProcessClock started() {
        ProcessClock clock = new ProcessClock(System::nanoTime);
        Daemons.start("clock", () -> {
            while (true) {
                Thread.sleep(TICK_MILLIS);
                clock.tick();
            }
        });
        return clock;
    }

    /** Shows that the process is running. One thread calls it, several times a second. */
    public void tick() {
        long reading = source.getAsLong();
        Tick before = last;
        last = new Tick(reading, before.suspendedBy(reading));
        long lost = last.suspendedNanos() - before.suspendedNanos();
        if (lost > 0) {
            // A listener that blocked this thread would stop the clock.
            listeners.forEach(listener -> Daemons.start("resumed", () -> listener.accept(Duration.ofNanos(lost))));
        }
    }

    /** Tells the listener the length of each suspension, when that is over. */
    public void onResume(Consumer<Duration> listener) {
        listeners.add(listener);
    }

    /** Like {@link System#nanoTime}, it is good only for differences. */
    public long nanos() {
        // The tick comes first: one from after a suspension would take that off a reading from before it.
        Tick tick = last;
        long reading = source.getAsLong();
        return reading - tick.suspendedBy(reading);
    }

    /** For how long in all the process has been suspended, given a reading of the source that was just taken. */
    public long suspendedNanos(long reading) {
        return last.suspendedBy(reading);
    }

    /** Runs the task on the executor, once the process has run for so much longer. */
    public Deadline after(Duration delay, ScheduledExecutorService executor, Runnable task) {
        return new Deadline(this, delay, executor, task);
    }

    /** As {@link CompletableFuture#orTimeout}, by this clock. */
    public <T> CompletableFuture<T> orTimeout(CompletableFuture<T> future, Duration patience) {
        failAt(future, nanos() + patience.toNanos());
        return future;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The copy is only there to be timed out.
    private void failAt(CompletableFuture<?> future, long due) {
        long left = due - nanos();
        if (left <= 0) {
            future.completeExceptionally(new TimeoutException());
        } else if (!future.isDone()) {
            future.copy().orTimeout(left, TimeUnit.NANOSECONDS).whenComplete((result, failure) -> failAt(future, due));
        }
    }

    public void sleep(Duration length) throws InterruptedException {
        long due = nanos() + length.toNanos();
        for (long left; (left = due - nanos()) > 0; ) {
            TimeUnit.NANOSECONDS.sleep(left);
        }
    }
}
