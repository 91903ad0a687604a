package dev.lanyard.simulation;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ScheduledFuture;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;

/** Stands in for one of a process's threads. It runs its work, in order, when the simulation gives it a turn. */
final class ManualThread extends ScheduledThreadPoolExecutor {
    /** While it is set, work runs at once, for a caller that waits for it. */
    boolean eager;

    private final LongSupplier nanos;
    private final Queue<Runnable> ready = new ArrayDeque<>();
    private final List<Timed> timed = new ArrayList<>();

    private record Timed(long due, Runnable work) {}

    ManualThread(LongSupplier nanos) {
        super(0);
        this.nanos = nanos;
    }

    @Override
    public void execute(Runnable work) {
        ready.add(work);
        while (eager && step()) {}
    }

    @Override
    public ScheduledFuture<?> schedule(Runnable work, long delay, TimeUnit unit) {
        after(Duration.ofNanos(unit.toNanos(delay)), work);
        return null;
    }

    void after(Duration delay, Runnable work) {
        timed.add(new Timed(nanos.getAsLong() + delay.toNanos(), work));
    }

    /** Does one piece of work, if there is one. */
    boolean step() {
        timed.removeIf(each -> each.due() <= nanos.getAsLong() && ready.add(each.work()));
        Runnable work = ready.poll();
        if (work != null) {
            work.run();
        }
        return work != null;
    }
}
