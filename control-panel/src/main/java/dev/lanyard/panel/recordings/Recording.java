package dev.lanyard.panel.recordings;

import dev.lanyard.admin.BugReport;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.journal.RecordingFile;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * A file in the list.
 *
 * @param modified with the size, tells whether the file has to be read again
 * @param report absent if it cannot be read
 * @param note the reporter's, or else what is wrong with the file
 */
record Recording(Path path, long modified, long bytes, Optional<BugReport> report, String note) {
    /** Reads a file's report, unless it is among those already read. This blocks. */
    static Recording read(Path path, Map<Path, Recording> known) {
        long modified = path.toFile().lastModified();
        long bytes = path.toFile().length();
        Recording old = known.get(path);
        if (old != null && old.modified == modified && old.bytes == bytes) {
            return old;
        }
        try {
            BugReport report = new RecordingFile(path).report();
            return new Recording(path, modified, bytes, Optional.of(report), report.note());
        } catch (ProblemException e) {
            String problem = e.problem().cause() + " " + e.problem().remedy();
            // The folder's path would push the cause out of its column.
            return new Recording(
                    path,
                    modified,
                    bytes,
                    Optional.empty(),
                    problem.replace(path.toString(), String.valueOf(path.getFileName())));
        }
    }

    long time() {
        return report.map(BugReport::time).orElse(modified);
    }

    long coveredMillis() {
        return report.map(known -> known.time() - known.since()).orElse(0L);
    }

    /** The file's name, and what made it. */
    String details() {
        return path.getFileName()
                + report.map(known -> " · " + known.game()
                                + known.versions().entrySet().stream()
                                        .map(version -> " · " + version.getKey() + " " + version.getValue())
                                        .collect(Collectors.joining()))
                        .orElse("");
    }
}
