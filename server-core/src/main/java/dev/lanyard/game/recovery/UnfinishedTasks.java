package dev.lanyard.game.recovery;

import dev.lanyard.api.Task;
import dev.lanyard.api.TaskFailed;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.GameException;
import dev.lanyard.engine.journal.Entry;
import dev.lanyard.engine.state.Json;
import dev.lanyard.engine.state.Renames;
import dev.lanyard.engine.world.Event;
import dev.lanyard.engine.world.Host;
import dev.lanyard.game.journal.GameJournal;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.loop.Input;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.storage.project.SideEffects;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Sees to the background work that a crash or a rewind cut off, so that each piece ends in its event. */
public record UnfinishedTasks(CurrentWorld currentWorld, GameJournal journal, Host host, InputQueue inputs) {
    /**
     * Starts each again, or ends it.
     *
     * @param results those of the tasks that did end, by their numbers
     * @param began the side effects of the code that began them
     */
    public void restart(Map<Long, Event.TaskResult> results, SideEffects began) {
        Map.copyOf(journal.processState().tasks()).entrySet().stream()
                .sorted(Map.Entry.comparingByKey())
                .forEach(task -> restart(task.getKey(), task.getValue(), results.get(task.getKey()), began));
    }

    private void restart(long number, Entry.Unfinished task, Event.@Nullable TaskResult ended, SideEffects began) {
        String name = Renames.simpleName(task.type());
        try {
            if (task.awaitsSaves()) {
                host.acknowledgeSaves(number, read(task.type(), task.value()));
            } else if (ended != null) {
                inputs.add(new Input.TaskResult(number, read(ended.type(), ended.result())));
            } else if (began.inTask(task.type()) || journal.code().effects().inTask(task.type())) {
                inputs.add(new Input.TaskResult(
                        number,
                        new TaskFailed(
                                name,
                                "A crash or a rewind has cut it off. It has side effects, so it is not run again.")));
            } else {
                host.start(number, (Task<?>) read(task.type(), task.value()));
            }
        } catch (IllegalArgumentException | IllegalStateException | ClassCastException | GameException e) {
            host.failed("Running " + name + " again", e);
            inputs.add(new Input.TaskResult(number, new TaskFailed(name, String.valueOf(e.getMessage()))));
        }
    }

    private Record read(String type, Json json) {
        GameDefinition definition = currentWorld.definition();
        return (Record) definition.states().restore(json, definition.typeNamed(type), true);
    }
}
