package dev.lanyard.recording;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.project.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ShelfTest {
    @Test
    void theRunBeginsAfterWhatWasRemovedOrReplacedAndGoesOn(@TempDir Path data) throws IOException {
        Path folder = data.resolve("flight");
        Shelf shelf = new Shelf(folder, Duration.ofMinutes(30), Long.MAX_VALUE);
        for (int time = 0; time < 4; time++) {
            shelf.add(new byte[100], time, time + 1);
        }

        Files.writeString(shelf.segments().get(1).file(), "other");
        assertThat(shelf.segments()).extracting(Shelf.Stored::since).containsExactly(2L, 3L);

        FileTree.delete(folder);
        shelf.add(new byte[100], 4, 5);
        assertThat(shelf.segments()).extracting(Shelf.Stored::since).containsExactly(4L);
        assertThat(shelf.segments().get(0).file()).exists();
    }
}
