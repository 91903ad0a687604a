package dev.lanyard.engine.world;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.Level;
import dev.lanyard.api.Task;
import dev.lanyard.api.TaskFailed;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.state.Loaded;
import dev.lanyard.engine.state.Loss;
import dev.lanyard.engine.state.Renames;
import dev.lanyard.engine.state.StateCodec;
import java.util.List;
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

    /** A task that began before a reload ends in a class of the old code. If it cannot be carried over, it has failed. */
    static Record inTodaysClass(Record result, GameDefinition definition, Host host) {
        Class<?> old = result.getClass();
        Class<?> type =
                definition.event(old) != null || definition.recordTypes().contains(old)
                        ? null
                        : Renames.successor(old.getName(), List.of(old), List.copyOf(definition.eventTypes()))
                                .orElse(null);
        if (type == null) {
            return result;
        }
        try {
            StateCodec before = new StateCodec(List.of(old.getNestHost().getNestMembers()));
            Loaded loaded = definition
                    .states()
                    .load(List.of(new Loaded.Root(
                            old.getSimpleName(),
                            before.write(result).flawless().value(),
                            type,
                            before.shapeOf(old),
                            false)));
            if (loaded.values().get(0) != null && !loaded.losses().isEmpty()) {
                // The game waits for it, and a reload cannot be held for what was not there yet.
                host.log(Level.WARN, "A result from before the reload is not whole. " + Loss.describe(loaded.losses()));
                return (Record) loaded.value();
            }
            return (Record) loaded.whole().value();
        } catch (IllegalArgumentException e) {
            host.failed("Carrying a task's result over a reload", e);
            return new TaskFailed(old.getSimpleName(), String.valueOf(e.getMessage()));
        }
    }
}
