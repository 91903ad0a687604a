package dev.lanyard.engine.journal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.admin.BugReport;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.Timeline;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.replay.Replay;
import dev.lanyard.fixtures.auction.Auction;
import dev.lanyard.fixtures.raffle.Raffle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingFileTest {
    @TempDir
    Path folder;

    private RecordingFile stored(String name) throws IOException {
        Path path = folder.resolve(name + RecordingFile.SUFFIX);
        try (InputStream fixture = getClass().getResourceAsStream("/recordings/" + path.getFileName())) {
            Files.copy(fixture, path);
        }
        return new RecordingFile(path);
    }

    @Test
    void aRecordingOfFormatThreeReplaysWithItsViewsCallsTablesAndTasks() throws IOException {
        RecordingFile file = stored("format-3-auction");
        assertThat(file.report().format()).isEqualTo(3);
        assertThat(file.timeline().messages())
                .extracting(Exchange::type)
                .contains("ViewUpdate Board", "Answer", "Sold");
        Replay.Result result = Replay.run(file, new GameDefinition(List.of(Auction.class.getNestMembers())));
        assertThat(result.difference()).isEmpty();
        assertThat(result.messages()).isEqualTo(22);
    }

    @Test
    void aRecordingOfFormatThreeReplaysWithItsShufflesSavesAndAnswersAfterViews() throws IOException {
        RecordingFile file = stored("format-3");

        assertThat(file.report().format()).isEqualTo(3);
        assertThat(file.timeline().messages())
                .extracting(Exchange::type)
                .containsSequence("Draw", "ViewUpdate", "Answer", "Drawn")
                .contains("Kept");
        Replay.Result result = Replay.run(file, new GameDefinition(List.of(Raffle.class.getNestMembers())));
        assertThat(result.difference()).isEmpty();
        assertThat(result.messages()).isEqualTo(13);
    }

    @Test
    void aRecordingOfFormatFourReplays() throws IOException {
        RecordingFile file = stored("format-4");

        assertThat(file.report().format()).isEqualTo(4);
        Replay.Result result = Replay.run(file, new GameDefinition(List.of(Auction.class.getNestMembers())));
        assertThat(result.difference()).isEmpty();
        assertThat(result.messages()).isEqualTo(38);
    }

    @Test
    void aSegmentWhoseNameIsDamagedIsMissedInsteadOfPassedOver() throws IOException {
        RecordingFile file = stored("format-3-auction");
        String bytes = Files.readString(file.path(), StandardCharsets.ISO_8859_1);
        for (String name : List.of("segmentz/0.gz", "segments/1.gz", "segments/0.gy")) {
            Files.writeString(file.path(), bytes.replace("segments/0.gz", name), StandardCharsets.ISO_8859_1);
            assertThatThrownBy(() -> file.segments(segment -> true))
                    .hasMessageContaining("is damaged (it has no segments/0.gz)");
        }
    }

    @Test
    void aSegmentThatUnpacksWithoutEndIsRefusedInsteadOfCutShort() throws Exception {
        ByteArrayOutputStream members = new ByteArrayOutputStream();
        byte[] megabyte = SegmentCompression.pack(List.of(ByteBuffer.allocate(1 << 20)));
        for (int i = 0; i < 513; i++) {
            members.write(megabyte);
        }
        RecordingFile file = new RecordingFile(folder.resolve("bomb.lanyard"));
        BugReport report = stored("format-3-auction").report();
        file.write(draft -> {
            draft.segment(0, members.toByteArray());
            draft.finish(report, new Timeline(List.of(), List.of(), List.of()), List.of());
        });
        assertThatThrownBy(() -> file.segments(segment -> true))
                .hasMessageContaining("segments/0.gz unpacks to more than");
    }

    @Test
    void aNewerRecordingAndAFileThatIsNoneAreRefusedByName() throws Exception {
        RecordingFile newer = new RecordingFile(folder.resolve("newer.lanyard"));
        newer.write(draft -> draft.finish(
                new BugReport(RecordingFile.FORMAT + 1, 0, 0, "", "", "", "", Map.of()),
                new Timeline(List.of(), List.of(), List.of()),
                List.of()));
        assertThatThrownBy(newer::timeline).hasMessageContaining("from a newer Lanyard");
        assertThatThrownBy(new RecordingFile(Files.writeString(folder.resolve("a.txt"), "hello"))::report)
                .hasMessageContaining("not a recording");
    }
}
