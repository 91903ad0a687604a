package dev.lanyard.game;

import dev.lanyard.game.meters.ThreadMeter;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The main loop's queue. Any thread adds; only the main loop takes. */
final class Inputs implements Executor {
    /** More than the link's flow control lets through, so that the decode thread always sees the link end. */
    private static final int MAX_BATCHES = 1 << 16;

    private final BlockingQueue<List<Input>> batches = new LinkedBlockingQueue<>(MAX_BATCHES);
    private final ThreadMeter meter;
    private Iterator<Input> current = Collections.emptyIterator();

    Inputs(ThreadMeter meter) {
        this.meter = meter;
    }

    /** Adds a batch, waiting for room. */
    void add(List<Input> batch) {
        meter.offered(batch.size());
        try {
            batches.put(batch);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    void add(Input input) {
        add(List.of(input));
    }

    /** Runs the work on the main loop, between two events. */
    @Override
    public void execute(Runnable work) {
        add(new Input.Errand(world -> work.run()));
    }

    /** Waits until there is an input, or the time has passed. */
    void await(long nanos) throws InterruptedException {
        if (!current.hasNext()) {
            take(batches.poll(nanos, TimeUnit.NANOSECONDS));
        }
    }

    @Nullable
    Input poll() {
        if (!current.hasNext()) {
            take(batches.poll());
        }
        return current.hasNext() ? current.next() : null;
    }

    private void take(@Nullable List<Input> batch) {
        if (batch != null) {
            current = batch.iterator();
        }
    }
}
