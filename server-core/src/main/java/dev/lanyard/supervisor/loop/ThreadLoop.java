package dev.lanyard.supervisor.loop;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.Role;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.link.logs.LogText;
import dev.lanyard.supervisor.logs.MergedLog;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The loop of a real supervisor. */
public final class ThreadLoop implements SupervisorLoop {
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(1, Daemons.named("supervisor"));
    private final MergedLog log;

    public ThreadLoop(MergedLog log) {
        this.log = log;
        // An idle loop has no thread, so it needs no closing and never refuses a late caller.
        thread.setKeepAliveTime(1, TimeUnit.MINUTES);
        thread.allowCoreThreadTimeOut(true);
    }

    @Override
    public void execute(Runnable task) {
        thread.execute(() -> run(task));
    }

    @Override
    public void after(Duration delay, Runnable task) {
        ProcessClock.SYSTEM.after(delay, thread, () -> run(task));
    }

    @Override
    public long nanos() {
        return System.nanoTime();
    }

    @Override
    public Executor background(String name) {
        return work -> Daemons.start(name, work::run);
    }

    private void run(Runnable task) {
        try {
            task.run();
        } catch (RuntimeException e) {
            log.add(LogText.line(
                    Role.SUPERVISOR, Level.ERROR, null, "The supervisor failed: " + e, LogText.stackOf(e)));
        }
    }
}
