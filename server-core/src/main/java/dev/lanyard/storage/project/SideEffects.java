package dev.lanyard.storage.project;

import dev.lanyard.admin.SourceNote;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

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

    /** A line for each call and for each task. Stored builds have these, so they must stay readable. */
    List<String> lines() {
        return Stream.concat(
                        inEvents.stream().map(note -> note.line() + "\t" + note.message() + "\t" + note.file()),
                        tasks.stream().sorted())
                .toList();
    }

    static SideEffects parse(List<String> lines) {
        List<SourceNote> inEvents = new ArrayList<>();
        Set<String> tasks = new TreeSet<>();
        for (String line : lines) {
            String[] parts = line.split("\t", 3);
            if (parts.length == 3) {
                inEvents.add(new SourceNote(parts[2], Integer.parseInt(parts[0]), parts[1]));
            } else {
                tasks.add(line);
            }
        }
        return new SideEffects(List.copyOf(inEvents), tasks);
    }
}
