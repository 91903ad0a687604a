package dev.lanyard.game.world;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.Level;
import dev.lanyard.api.Task;
import dev.lanyard.api.TaskFailed;
import dev.lanyard.codec.state.Loaded;
import dev.lanyard.codec.state.Loss;
import dev.lanyard.codec.state.Renames;
import dev.lanyard.codec.state.StateCodec;
import dev.lanyard.game.rules.Rules;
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
    static Record inTodaysClass(Record result, Rules rules, Host host) {
        Class<?> old = result.getClass();
        Class<?> type = rules.event(old) != null || rules.recordTypes().contains(old)
                ? null
                : Renames.successor(old.getName(), List.of(old), List.copyOf(rules.eventTypes()))
                        .orElse(null);
        if (type == null) {
            return result;
        }
        try {
            StateCodec before = new StateCodec(List.of(old.getNestHost().getNestMembers()));
            Loaded loaded = rules.states()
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
