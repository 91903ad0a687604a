package dev.lanyard.game.login;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.storage.database.Store;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A game's loop, and its clock, which move only when the test says so. */
public final class ManualLoop implements Executor, InstantSource {
    private final BlockingQueue<Runnable> queue = new LinkedBlockingQueue<>();
    private final Queue<Map.Entry<Instant, Runnable>> timers = new PriorityQueue<>(Map.Entry.comparingByKey());
    private volatile Instant now = Instant.parse("2030-01-01T00:00:00Z");

    @Override
    public void execute(Runnable work) {
        queue.add(work);
    }

    @Override
    public Instant instant() {
        return now;
    }

    public synchronized void advance(Duration time) {
        now = instant().plus(time);
        while (!timers.isEmpty() && !timers.peek().getKey().isAfter(now)) {
            execute(timers.remove().getValue());
        }
    }

    public long nanos() {
        return TimeUnit.MILLISECONDS.toNanos(millis());
    }

    /** Queues the work once the clock has been advanced by so much. */
    public synchronized void after(Duration delay, Runnable work) {
        timers.add(Map.entry(now.plus(delay), work));
    }

    /** Waits for the next piece of work, and does it. */
    public void step() {
        try {
            Runnable work = queue.poll(1, TimeUnit.MINUTES);
            assertThat(work).as("work for the loop").isNotNull();
            work.run();
        } catch (InterruptedException e) {
            throw new AssertionError(e);
        }
    }

    /** Runs until neither the loop nor the store has work. It does not wait for a password to be hashed. */
    public void settle(Store store) {
        while (true) {
            // A load is followed by two more pieces of work on the store's thread.
            CompletableFuture.runAsync(() -> {}, store.thread).join();
            CompletableFuture.runAsync(() -> {}, store.thread).join();
            CompletableFuture.runAsync(() -> {}, store.thread).join();
            if (queue.isEmpty()) {
                return;
            }
            step();
        }
    }
}
