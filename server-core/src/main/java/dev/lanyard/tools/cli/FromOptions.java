package dev.lanyard.tools.cli;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.engine.journal.RecordingSegments;
import dev.lanyard.engine.replay.PastIndex;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.storage.journal.BuildsThatRan;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.supervisor.data.ScratchData;
import dev.lanyard.supervisor.host.UserFolder;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that make a server play on from a recording. */
final class FromOptions {
    @Option(names = "--from", paramLabel = "FILE", description = "Plays on from a recording, on scratch saves.")
    private @Nullable Path file;

    @Option(
            names = "--at",
            paramLabel = "SECONDS",
            description = "With --from: the game time; a negative one counts back from the end (default: the end).")
    private @Nullable BigDecimal seconds;

    @Option(names = "--trust", description = "With --from: runs the recording's code without asking.")
    private boolean trust;

    Launch launch(ServerOptions options, String game) {
        if (file == null && (seconds != null || trust)) {
            throw new ProblemException("--at and --trust need a recording.", "Name it with --from.");
        }
        Launch launch = options.launch(game);
        if (file == null) {
            return launch;
        }
        RecordingFile recording = new RecordingFile(file.toAbsolutePath());
        PastIndex index = new PastIndex(new RecordingSegments(recording));
        long position = seconds == null
                ? index.last().position()
                : LookOptions.momentAt(seconds, index.last(), index::atGameTime).position();
        try (BuildsThatRan builds = BuildsThatRan.of(recording, UserFolder.trustedBuilds(), launch::game)) {
            String question = trust ? null : builds.question(List.of(index.buildAt(position)));
            if (question != null) {
                LookOptions.askToAgree(question);
            }
        }
        return ScratchData.of(
                launch,
                options.data() != null,
                new ToChild.From(recording.path().toString(), position));
    }
}
