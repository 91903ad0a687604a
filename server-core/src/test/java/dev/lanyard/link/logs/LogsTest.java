package dev.lanyard.link.logs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Role;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogsTest {
    @Test
    void aFullQueueCountsWhatItDropsAndStillTakesAWarning() {
        LogQueue queue = new LogQueue();
        for (int i = 0; i < 100_000; i++) {
            queue.add(line(i, "chatter"));
        }
        queue.add(LogText.line(Role.GAME, Level.ERROR, null, "the cause", null));
        LogQueue.Batch batch = queue.take();
        assertThat(batch.dropped())
                .isPositive()
                .isEqualTo(100_001 - batch.lines().size());
        assertThat(batch.lines()).last().extracting(LogLine::text).isEqualTo("the cause");
    }

    @Test
    void filesRotateAtTheirSizeAndOnlyTheNewestAreKept(@TempDir Path temp) throws IOException {
        Path data = temp.resolve("100% (new)");
        Settings settings = Settings.DEFAULTS.with(Keys.LOG_FILE_MB, 1).with(Keys.LOG_FILES, 2);
        LogFiles files = new LogFiles(data, "test", settings);
        for (int i = 0; i < 5; i++) {
            files.write(List.of(line(i, "part " + i + "x".repeat(600_000))));
        }
        Path folder = LogFiles.folderIn(data);
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("test.log", "test.1.log", "test.2.log");
        assertThat(Files.readString(folder.resolve("test.log")).contains("part 4"))
                .isTrue();
        assertThat(Files.readString(folder.resolve("test.2.log")).contains("part 2"))
                .isTrue();
    }

    @Test
    void onlyAColouredTerminalGetsEscapes() {
        assertThat(LogFormat.forTerminal(true).format(line(1, "a"))).contains("\033[32mgame\033[0m");
        assertThat(LogFormat.forTerminal(false).format(line(1, "a"))).doesNotContain("\033");
    }

    private static LogLine line(long time, String text) {
        return new LogLine(time, Role.GAME, Level.INFO, null, text, null);
    }
}
