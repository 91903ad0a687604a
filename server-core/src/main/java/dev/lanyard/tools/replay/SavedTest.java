package dev.lanyard.tools.replay;

import dev.lanyard.admin.BugReport;
import dev.lanyard.admin.Past;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Timeline;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.engine.journal.Segment;
import dev.lanyard.engine.journal.SegmentCompression;
import dev.lanyard.engine.replay.PastIndex;
import dev.lanyard.storage.project.GameFolder;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Writes a JUnit test into a game's folder, with a recording of no more than it needs, and no code. */
final class SavedTest {
    @SuppressWarnings("InlineFormatString") // It reads better as a whole file.
    private static final String SOURCE = """
            import dev.lanyard.testkit.TestGame;
            import java.nio.file.Path;
            import org.junit.jupiter.api.Test;

            class %s {
                /** The recording ends with the event at %.3f s of game time. An exception in the game fails the test. */
                @Test
                void theRecordedEventsRunOnTodaysCode() {
                    TestGame game = TestGame.replay(%s.class, Path.of("%s"));

                    // Assert here what should be so after that event, as with game.player("name").player().state(...).
                }
            }
            """;

    private SavedTest() {}

    static Path write(PastIndex index, long position, GameDefinition definition, Path game) {
        if (GameFolder.at(game).isEmpty()) {
            throw new ProblemException(
                    game + " is not a game folder, so it has no place for a test.", "Make one with lanyard new.");
        }
        Map<Segment, ByteBuffer> segments = index.leadingTo(position);
        Past.Moment at = index.moment(position);
        Class<?> member = definition.controllerTypes().get(0).getNestHost();
        String folder = member.getPackageName().replace('.', '/');
        try {
            Path sources = Files.createDirectories(game.resolve("src/test/java").resolve(folder));
            Files.createDirectories(game.resolve("src/test/resources"));
            int number = 1;
            while (Files.exists(sources.resolve(testName(number) + ".java"))
                    || Files.exists(game.resolve(recordingName(number)))) {
                number++;
            }
            record(
                    game.resolve(recordingName(number)),
                    segments,
                    index.format(),
                    at,
                    String.valueOf(game.getFileName()));
            String source = (folder.isEmpty() ? "" : "package " + member.getPackageName() + ";\n\n")
                    + String.format(
                            Locale.ROOT,
                            SOURCE,
                            testName(number),
                            at.gameMillis() / 1000.0,
                            member.getSimpleName(),
                            recordingName(number));
            return Files.writeString(
                    sources.resolve(testName(number) + ".java"), source, StandardOpenOption.CREATE_NEW);
        } catch (IOException e) {
            throw new ProblemException(
                    "The test cannot be written (" + e + ").", "Check that you can write to " + game + ".");
        }
    }

    private static String testName(int number) {
        return "Recorded" + number + "Test";
    }

    private static String recordingName(int number) {
        return "src/test/resources/recorded-" + number + RecordingFile.SUFFIX;
    }

    private static void record(Path file, Map<Segment, ByteBuffer> segments, int format, Past.Moment end, String game)
            throws IOException {
        new RecordingFile(file).write(draft -> {
            List<RecordingFile.Part> index = new ArrayList<>();
            for (Map.Entry<Segment, ByteBuffer> part : segments.entrySet()) {
                Segment segment = part.getKey();
                draft.segment(index.size(), SegmentCompression.pack(List.of(part.getValue()), segment.since()));
                index.add(new RecordingFile.Part(index.size(), segment.since(), segment.start(), segment.build()));
            }
            draft.finish(
                    new BugReport(
                            format,
                            end.epochMillis(),
                            index.get(0).since(),
                            game,
                            "",
                            "host",
                            "Saved as a test.",
                            Map.of()),
                    new Timeline(List.of(), List.of(), List.of()),
                    index);
        });
    }
}
