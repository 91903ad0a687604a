package dev.lanyard.game.world;

import static java.util.Objects.requireNonNull;

import dev.lanyard.api.Task;
import dev.lanyard.api.TaskFailed;
import java.util.function.BiConsumer;

/** Runs background tasks for any {@link Host}. */
public final class Tasks {
    private Tasks() {}

    /** Runs a task on the calling thread, and returns the event that it ends in. */
    public static Record run(Task<?> task, BiConsumer<String, Throwable> onFailure) {
        String name = task.getClass().getSimpleName();
        try {
            return requireNonNull(task.run(), "The task returned null.");
        } catch (Exception | AssertionError | StackOverflowError | LinkageError failure) {
            onFailure.accept(name + ".run", failure);
            return new TaskFailed(name, failure.toString());
        }
    }
}
