package dev.lanyard.engine.replay;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Exchange;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.journal.RecordingFile;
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
}
