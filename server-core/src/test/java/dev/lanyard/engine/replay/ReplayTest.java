package dev.lanyard.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.Past;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.engine.journal.RecordingSegments;
import dev.lanyard.fixtures.auction.Auction;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class ReplayTest {
    @Test
    void aRefusalThatAnEarlierVersionWordedOtherwiseIsNoDifference() throws URISyntaxException {
        RecordingFile file = new RecordingFile(Path.of(
                getClass().getResource("/recordings/older-wording.lanyard").toURI()));
        assertThat(file.timeline().messages())
                .extracting(Exchange::outcome)
                .contains("refused 9001: Id 10 has no handler outside a room.");
        Replay.Result result = Replay.run(file, new GameDefinition(List.of(Auction.class.getNestMembers())));
        assertThat(result.difference()).isEmpty();
        assertThat(result.messages()).isGreaterThan(2);
    }

    @Test
    void aRecordingOfFormatThreeCanBeLookedInto() throws URISyntaxException {
        RecordingFile file = new RecordingFile(Path.of(
                getClass().getResource("/recordings/older-wording.lanyard").toURI()));
        GameDefinition game = new GameDefinition(List.of(Auction.class.getNestMembers()));
        PastIndex index = new PastIndex(new RecordingSegments(file));
        Cursor cursor = new Cursor(index, id -> game, 1);
        long end = index.last().position();

        assertThat(index.marks()).extracting(Past.Mark::kind).contains(Past.Mark.Kind.JOIN);
        assertThat(cursor.state(end)).isNotEqualTo(cursor.state(index.first().position()));
        assertThat(cursor.differenceBefore(end)).isNull();
        assertThat(new RowSearch(index, cursor, "", List.of()).around(end, 1000, 0, () -> true))
                .filteredOn(row -> row.message() != null)
                .hasSameSizeAs(file.timeline().messages());
    }
}
