package dev.lanyard.tools.cli;

import dev.lanyard.admin.BugReport;
import dev.lanyard.admin.Level;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.GameException;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.engine.replay.Replay;
import dev.lanyard.link.logs.LogText;
import dev.lanyard.storage.project.GameClasses;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.tools.replay.PastSource;
import java.io.File;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** {@code lanyard replay}. */
@Command(
        name = "replay",
        description =
                "Runs a recording again. Exits with 0 if the output is the same, else shows the first difference.")
final class ReplayCommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "FILE", description = "The recording.")
    private Path file = Path.of("");

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "GAME",
            description =
                    "The code to run it on (default: the game that was recorded). --at and --watch use the code that ran, if they can.")
    private @Nullable String game;

    @Mixin
    private final LookOptions look = new LookOptions();

    @Override
    public Integer call() {
        RecordingFile recording = new RecordingFile(file);
        BugReport report = recording.report();
        if (look.isAskedFor()) {
            return look.run(new PastSource(true, file, game != null ? game : recorded(report)), game != null);
        }
        if (report.source().equals("crash")) {
            print(report.note()
                    + " If the code is to blame and has not been fixed, the replay ends or hangs there too.");
        }
        Replay.Result result;
        try {
            result = Replay.run(
                    recording,
                    new GameDefinition(GameClasses.load(
                            Launch.of(game != null ? game : recorded(report)).game())),
                    new Replay.Requests() {
                        @Override
                        public void log(long gameMillis, Level level, String text) {
                            print(LookOptions.seconds(gameMillis) + "  " + level + " " + text);
                        }
                    });
        } catch (GameException e) {
            throw new ProblemException(String.valueOf(e.getMessage()), "Fix the game and replay again.");
        }
        result.exceptions().forEach((where, failure) -> {
            print(where + " threw " + failure);
            Arrays.stream(failure.getStackTrace()).forEach(frame -> print("    at " + frame));
        });
        result.difference().forEach(ReplayCommand::print);
        if (result.difference().isEmpty()) {
            print(String.format(
                    Locale.ROOT,
                    "The output is the same: %,d events gave %,d messages.",
                    result.events(),
                    result.messages()));
        }
        if (result.cutShort()) {
            print("The last event did not finish when it was recorded. On this code it does.");
        }
        return result.difference().isEmpty() ? 0 : 1;
    }

    /** A recording may come from anyone, so the path in it is followed only if it is plainly on this machine. */
    private static String recorded(BugReport report) {
        String path = report.gamePath();
        boolean local = !path.matches("[/\\\\]{2}.*") && new File(path).isAbsolute() && new File(path).exists();
        return local ? path : report.game().replaceAll("[^\\p{L}\\p{N} _-]", "");
    }

    private static void print(String line) {
        System.out.println(LogText.spelledOut(line));
    }
}
