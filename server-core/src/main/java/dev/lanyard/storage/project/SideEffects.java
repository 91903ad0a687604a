package dev.lanyard.storage.project;

import dev.lanyard.admin.SourceNote;
import java.util.List;
import java.util.Set;

/**
 * Where a game touches the world outside it, which a replay would do a second time.
 *
 * @param inEvents the calls in code that a replay runs
 * @param tasks the binary names of the tasks whose {@code run()} makes such a call
 */
public record SideEffects(List<SourceNote> inEvents, Set<String> tasks) {
    /** Takes what {@link Class#getName} returns. */
    public boolean inTask(String taskClassName) {
        return tasks.contains(taskClassName);
    }
}
