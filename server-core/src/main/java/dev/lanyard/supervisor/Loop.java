package dev.lanyard.supervisor;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.Role;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.link.logs.LogText;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;

/** The one thread on which the supervisor decides everything, so that its state needs no locks. */
final class Loop implements Executor {
    private final ScheduledThreadPoolExecutor thread = new ScheduledThreadPoolExecutor(1, Daemons.named("supervisor"));
    private final MergedLog log;

    Loop(MergedLog log) {
        this.log = log;
        // An idle loop has no thread, so it needs no closing and never refuses a late caller.
        thread.setKeepAliveTime(1, TimeUnit.MINUTES);
        thread.allowCoreThreadTimeOut(true);
    }

    @Override
    public void execute(Runnable task) {
        thread.execute(() -> run(task));
    }

    /** The delay does not pass while the process is suspended. */
    void after(Duration delay, Runnable task) {
        ProcessClock.SYSTEM.after(delay, thread, () -> run(task));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // Failures are logged by run.
    void after(CompletableFuture<?> event, Runnable task) {
        event.whenComplete((result, failure) -> execute(task));
    }

    /** Begins work on the loop, from any thread. */
    <T> CompletableFuture<T> call(Supplier<CompletableFuture<T>> work) {
        return CompletableFuture.completedFuture(work).thenComposeAsync(Supplier::get, this);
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
