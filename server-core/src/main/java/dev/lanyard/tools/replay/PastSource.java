package dev.lanyard.tools.replay;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.journal.JournalReader;
import dev.lanyard.engine.journal.JournalSegments;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.engine.journal.RecordingSegments;
import dev.lanyard.engine.replay.PastIndex;
import dev.lanyard.storage.journal.BuildsThatRan;
import dev.lanyard.storage.journal.JournalFolder;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.supervisor.host.UserFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Supplier;

/**
 * Which history to look at, in a form that another process can be given.
 *
 * @param path a recording's file, or a data folder
 * @param game as {@link Launch#of} takes it: the code for whatever has no stored build
 */
public record PastSource(boolean recording, Path path, String game) {
    static PastSource parse(List<String> arguments) {
        return new PastSource(Boolean.parseBoolean(arguments.get(0)), Path.of(arguments.get(1)), arguments.get(2));
    }

    List<String> arguments() {
        return List.of(String.valueOf(recording), path.toAbsolutePath().toString(), game);
    }

    /** The number of the newest journal; 0 for a recording. */
    long journal() {
        try {
            return recording
                    ? 0
                    : JournalReader.numbers(JournalFolder.in(path)).stream()
                            .findFirst()
                            .orElseThrow(() -> new ProblemException("The game has not run yet.", "Start it."));
        } catch (IOException e) {
            throw new ProblemException("The journal cannot be read (" + e + ").", "Check the data folder.");
        }
    }

    PastIndex index(long journal) {
        return new PastIndex(
                recording
                        ? new RecordingSegments(new RecordingFile(path))
                        : new JournalSegments(JournalFolder.in(path), journal));
    }

    BuildsThatRan builds() {
        Supplier<Path> own = () -> Launch.of(game).game();
        return recording
                ? BuildsThatRan.of(new RecordingFile(path), UserFolder.trustedBuilds(), own)
                : BuildsThatRan.of(JournalFolder.in(path), UserFolder.trustedBuilds(), own);
    }
}
