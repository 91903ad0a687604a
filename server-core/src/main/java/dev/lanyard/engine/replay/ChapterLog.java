package dev.lanyard.engine.replay;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Past;
import dev.lanyard.admin.Role;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one chapter's events log and throw, and where their replay differs. The journal has none of it. */
final class ChapterLog {
    private static final int MAX_LINES = 50_000;

    private final Map<Integer, List<LogLine>> lines = new HashMap<>();
    private final Set<String> texts = new HashSet<>();
    private int count;

    /** How many events it has heard. */
    int heard;

    /** The first event whose output was not the recorded one. */
    Past.@Nullable Moment differsAt;

    void add(int event, LogLine line) {
        if (count <= MAX_LINES) {
            texts.add(line.text());
            String rest = "The game logged too much to show the rest, up to the next checkpoint.";
            lines.computeIfAbsent(event, first -> new ArrayList<>())
                    .add(
                            count++ < MAX_LINES
                                    ? line
                                    : new LogLine(line.time(), Role.GAME, Level.WARN, null, rest, null));
        }
    }

    List<LogLine> of(int event) {
        return lines.getOrDefault(event, List.of());
    }

    /** Whether a line of the server's log is one that the replay has made too. */
    boolean has(LogLine line) {
        return line.source() == Role.GAME && texts.contains(line.text());
    }
}
