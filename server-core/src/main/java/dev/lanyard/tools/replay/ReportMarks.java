package dev.lanyard.tools.replay;

import dev.lanyard.admin.BugReport;
import dev.lanyard.admin.Past.Mark;
import dev.lanyard.admin.Past.Moment;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.engine.replay.PastIndex;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Marks where bugs were reported: at a recording's end, or in a journal where its data folder's recordings end. */
final class ReportMarks {
    /** Each takes reading a part of the journal. */
    private static final int NEWEST = 10;

    /** These have marks of their own. */
    private static final Set<String> AUTOMATIC = Set.of("exception", "crash");

    private final PastSource source;
    private final Map<RecordingFile, Optional<BugReport>> reports = new HashMap<>();
    private final Map<BugReport, Mark> marks = new HashMap<>();

    ReportMarks(PastSource source) {
        this.source = source;
    }

    List<Mark> in(PastIndex index) {
        if (source.recording()) {
            return read(new RecordingFile(source.path())).map(report -> mark(report, index.last())).stream()
                    .toList();
        }
        try {
            return RecordingFile.in(RecordingFile.folderIn(source.path())).stream()
                    .flatMap(file -> read(file).stream())
                    .takeWhile(report -> report.time() >= index.first().epochMillis())
                    .filter(report -> !AUTOMATIC.contains(report.source()))
                    .limit(NEWEST)
                    .map(report ->
                            marks.computeIfAbsent(report, first -> mark(report, index.atTimeOfDay(report.time()))))
                    .toList();
        } catch (IOException unlisted) {
            return List.of();
        }
    }

    private Optional<BugReport> read(RecordingFile file) {
        return reports.computeIfAbsent(file, first -> {
            try {
                return Optional.of(file.report());
            } catch (ProblemException damaged) {
                return Optional.empty();
            }
        });
    }

    private static Mark mark(BugReport report, Moment at) {
        return new Mark(
                Mark.Kind.REPORT, at, at, report.source() + (report.note().isBlank() ? "" : ": " + report.note()));
    }
}
