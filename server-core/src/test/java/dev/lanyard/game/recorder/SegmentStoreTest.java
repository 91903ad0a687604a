package dev.lanyard.game.recorder;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.files.FileTree;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SegmentStoreTest {
    @Test
    void theRunBeginsAfterWhatWasRemovedOrReplacedAndGoesOn(@TempDir Path data) throws IOException {
        Path folder = data.resolve("flight");
        SegmentStore segmentStore = new SegmentStore(folder, Duration.ofMinutes(30), Long.MAX_VALUE);
        for (int time = 0; time < 4; time++) {
            segmentStore.add(new byte[100], time, time + 1);
        }

        Files.writeString(segmentStore.segments().get(1).file(), "other");
        assertThat(segmentStore.segments())
                .extracting(SegmentStore.Stored::since)
                .containsExactly(2L, 3L);

        FileTree.delete(folder);
        segmentStore.add(new byte[100], 4, 5);
        assertThat(segmentStore.segments())
                .extracting(SegmentStore.Stored::since)
                .containsExactly(4L);
        assertThat(segmentStore.segments().get(0).file()).exists();
    }
}
