package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.BURST;
import static dev.lanyard.fixtures.playground.Playground.KICK;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.harness.ServeProcess;
import dev.lanyard.harness.WebSockets;
import dev.lanyard.harness.WireClient;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(Dialects.ALL)
class BuffersIT extends SharedServer {
    @Override
    ServeProcess.Builder configure(ServeProcess.Builder builder) {
        return builder.set("limits.writeBufferKb", 2048).set("limits.buffersMb", 4);
    }

    @Test
    void whatWasBufferedArrivesWhenTheClientReadsAgainThoughTheGameIsSilent() {
        WireClient ann = loginWithSmallBuffer("ann");
        ann.send(BURST, "count", 1500, "size", 1000);
        PlayerStatus stalled = awaitPlayer("ann", player -> player.bufferedBytes() > 500_000 && !player.draining());

        expectPieces(ann, 1500);
        assertThat(awaitPlayer("ann", player -> player.bufferedBytes() == 0).peakBufferedBytes())
                .isGreaterThanOrEqualTo(stalled.bufferedBytes());
    }

    @Test
    void fiveThousandSmallMessagesFromOneEventArriveInOrder() {
        WireClient ann = login("ann");
        ann.send(BURST, "count", 5000, "size", 10);
        expectPieces(ann, 5000);
    }

    @Test
    void aKickedPlayerGetsTheQueuedDataAndThenTheReason() {
        WireClient ann = loginWithSmallBuffer("kicked");
        ann.send(KICK, "count", 1500, "size", 1000);
        server.awaitOutput("kicked by the game: Out you go.");
        ann.send(0); // Unread input is what makes a careless close lose data.

        expectPieces(ann, 1500);
        JsonNode notice = ann.next();
        assertThat(code(notice)).isEqualTo(9101);
        assertThat(reason(notice)).isEqualTo("Out you go.");
        assertThat(ann.nextText()).isNull();
        login("kicked");
    }

    @Test
    void aClientPastItsBufferLimitIsDisconnectedWithTheSettingsName() {
        loginWithSmallBuffer("glutton").send(BURST, "count", 3000, "size", 1000);
        server.awaitOutput("glutton", "disconnected", "limits.writeBufferKb");
    }

    @Test
    void unfinishedMessagesCountAgainstTheMemoryOfAllBuffers() {
        for (int n = 0; n < 5; n++) {
            WireClient hoarder = login("hoarder" + n);
            byte[] body = new byte[1_000_000];
            hoarder.write(
                    dialect.webSocket()
                            ? WebSockets.frame(hoarder.dataOpcode(), body)
                            : Arrays.copyOf(hoarder.framed(BURST, body), body.length));
        }

        server.awaitOutput("hoarder", "disconnected", "limits.buffersMb");
        server.awaitStatus(status -> status.traffic().players() == 4);
    }

    @Test
    void whenAllBuffersTogetherRunOutTheLargestGoes() {
        loginWithSmallBuffer("largest").send(BURST, "count", 1950, "size", 1000);
        awaitPlayer("largest", player -> player.bufferedBytes() > 1_700_000);
        List<WireClient> others =
                Stream.of("second", "third").map(this::loginWithSmallBuffer).toList();
        others.forEach(other -> other.send(BURST, "count", 1500, "size", 1000));

        server.awaitOutput("largest", "disconnected", "limits.buffersMb");
        others.forEach(other -> expectPieces(other, 1500));
    }
}
