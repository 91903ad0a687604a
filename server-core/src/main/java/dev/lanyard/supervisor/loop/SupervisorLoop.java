package dev.lanyard.supervisor.loop;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Supplier;

/** The one thread on which the supervisor decides everything, so that its state needs no locks. Any thread may call it. */
public interface SupervisorLoop extends Executor {
    /** The delay does not pass while the process is suspended. */
    void after(Duration delay, Runnable task);

    @SuppressWarnings("FutureReturnValueIgnored") // The loop logs a task's failure.
    default void after(CompletableFuture<?> event, Runnable task) {
        event.whenComplete((result, failure) -> execute(task));
    }

    /** As {@link System#nanoTime}. */
    long nanos();

    /** For work that blocks, and so must stay off the loop. */
    Executor background(String name);

    /** Begins work on the loop. */
    default <T> CompletableFuture<T> call(Supplier<CompletableFuture<T>> work) {
        return CompletableFuture.completedFuture(work).thenComposeAsync(Supplier::get, this);
    }
}
