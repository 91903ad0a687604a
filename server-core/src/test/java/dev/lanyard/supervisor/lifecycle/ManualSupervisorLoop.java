package dev.lanyard.supervisor.lifecycle;

import dev.lanyard.supervisor.loop.SupervisorLoop;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.Executor;

/** A loop whose clock moves, and whose tasks run, only when the test says so. */
final class ManualSupervisorLoop implements SupervisorLoop {
    final Queue<Runnable> background = new ArrayDeque<>();
    private final TreeMap<Long, Queue<Runnable>> tasks = new TreeMap<>();
    private long now;

    @Override
    public void execute(Runnable task) {
        after(Duration.ZERO, task);
    }

    @Override
    public void after(Duration delay, Runnable task) {
        tasks.computeIfAbsent(now + delay.toNanos(), due -> new ArrayDeque<>()).add(task);
    }

    @Override
    public long nanos() {
        return now;
    }

    @Override
    public Executor background(String name) {
        return background::add;
    }

    /** Moves the clock, and runs what falls due on the way. */
    void pass(long millis) {
        long end = now + Duration.ofMillis(millis).toNanos();
        while (!tasks.isEmpty() && tasks.firstKey() <= end) {
            now = tasks.firstKey();
            tasks.remove(now).forEach(Runnable::run);
        }
        now = end;
    }
}
