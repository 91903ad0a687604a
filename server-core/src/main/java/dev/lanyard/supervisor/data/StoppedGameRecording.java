package dev.lanyard.supervisor.data;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Timeline;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.GameException;
import dev.lanyard.engine.journal.JournalReader;
import dev.lanyard.engine.journal.Segment;
import dev.lanyard.storage.journal.JournalFolder;
import dev.lanyard.storage.journal.RecordingMaker;
import dev.lanyard.storage.project.BuildStore;
import dev.lanyard.storage.project.GameClasses;
import dev.lanyard.supervisor.host.UserFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Makes a recording of the latest journal, while there is no game process to. */
public final class StoppedGameRecording {
    private static final String HOST = "host";

    private StoppedGameRecording() {}

    public static Reply write(Launch launch, Command.MarkBug mark, List<LogLine> log) {
        JournalFolder folder = JournalFolder.in(launch.data());
        Path file = mark.file() != null ? Path.of(mark.file()) : RecordingMaker.pathIn(launch.data(), HOST);
        try {
            List<Long> journals = JournalReader.numbers(folder);
            if (journals.isEmpty()) {
                return Reply.refused("The game has not run yet, so there is nothing to record.");
            }
            JournalReader journal = new JournalReader(folder, journals.get(0));
            BuildStore builds = new BuildStore(folder.builds(), UserFolder.trustedBuilds());
            try (GameClasses classes = lastBuild(journal, builds)) {
                new RecordingMaker(journal, builds, classes == null ? null : new GameDefinition(classes.all()))
                        .write(
                                file,
                                new RecordingMaker.Request(
                                        launch.name(), launch.game().toString(), HOST, mark.note(), true, true),
                                messages -> new Timeline(messages, log, List.of()));
            }
            return Reply.done("The recording is in " + file);
        } catch (IOException | IllegalArgumentException | GameException e) {
            return Reply.refused("The recording could not be written (" + e + ").");
        }
    }

    /** It names the messages. Null if it is gone or not trusted, which costs the recording only its timeline. */
    private static @Nullable GameClasses lastBuild(JournalReader journal, BuildStore builds) {
        List<Segment> segments = journal.segments();
        try {
            return segments.isEmpty()
                    ? null
                    : builds.open(segments.get(segments.size() - 1).build());
        } catch (ProblemException unusable) {
            return null;
        }
    }
}
