package dev.lanyard.game.loop;

import dev.lanyard.game.meters.ThreadMeter;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The main loop's queue. Any thread adds; only the main loop, which makes it, takes. */
public final class InputQueue implements Executor {
    /** More than the link's flow control lets through, so that the link's end is always seen. */
    private static final int MAX_BATCHES = 1 << 16;

    private final BlockingQueue<List<Input>> batches = new LinkedBlockingQueue<>(MAX_BATCHES);
    private final Thread loop = Thread.currentThread();
    private final ThreadMeter meter;
    private Iterator<Input> current = Collections.emptyIterator();

    private volatile @Nullable Source source;
    private volatile boolean waiting;

    private final Deque<Input> held = new ArrayDeque<>();
    private boolean holding;

    /** Where the main loop fetches inputs from itself. */
    public interface Source {
        /** Adds what has come, after waiting at most so long for anything to. */
        void read(long nanos);

        /** Any thread: ends the wait, or the next one. */
        void wake();
    }

    public InputQueue(ThreadMeter meter) {
        this.meter = meter;
    }

    public void waitOn(@Nullable Source next) {
        source = next;
    }

    /** Adds a batch, waiting for room. */
    public void add(List<Input> batch) {
        meter.offered(batch.size());
        try {
            batches.put(batch);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        Source awaited = source;
        if (waiting && awaited != null && Thread.currentThread() != loop) {
            awaited.wake();
        }
    }

    public void add(Input input) {
        add(List.of(input));
    }

    /** Runs the work on the main loop, between two events. */
    @Override
    public void execute(Runnable work) {
        add(new Input.Work(world -> work.run()));
    }

    /** Runs work on the main loop, also while it holds other inputs back. */
    public Executor urgently() {
        return work -> add(new Input.Urgent(work));
    }

    /** While this is on, only urgent work and a stop are taken. The rest follows in order afterwards. */
    public void hold(boolean on) {
        holding = on;
    }

    public boolean isHolding() {
        return holding;
    }

    /** Waits until there is an input, or the time has passed. */
    public void await(long nanos) throws InterruptedException {
        nanos = holding || held.isEmpty() ? nanos : 0;
        Source own = source;
        if (own != null && batches.size() < MAX_BATCHES / 2) {
            // Set before the queue is looked at, so that whoever adds after that look sees it.
            waiting = true;
            own.read(current.hasNext() || !batches.isEmpty() ? 0 : nanos);
            waiting = false;
        } else if (!current.hasNext()) {
            take(batches.poll(nanos, TimeUnit.NANOSECONDS));
        }
    }

    public @Nullable Input poll() {
        if (!holding) {
            return held.isEmpty() ? next() : held.remove();
        }
        Input input;
        while ((input = next()) != null && !(input instanceof Input.Urgent || input instanceof Input.Stop)) {
            held.add(input);
        }
        return input;
    }

    private @Nullable Input next() {
        while (!current.hasNext() && !batches.isEmpty()) {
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
