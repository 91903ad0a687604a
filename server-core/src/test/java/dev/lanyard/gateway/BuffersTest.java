package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static dev.lanyard.gateway.SharedServer.expectPieces;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.PlayerStatus;
import dev.lanyard.harness.WebSockets;
import dev.lanyard.harness.WireClient;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.MethodSource;

@ParameterizedClass
@MethodSource(Dialects.ALL)
class BuffersTest extends InMemory {
    @BeforeEach
    void lowerTheLimits() {
        use(Settings.DEFAULTS.with(Keys.WRITE_BUFFER_KB, 2048).with(Keys.BUFFERS_MB, 4));
    }

    @Test
    void whatWasBufferedArrivesWhenTheClientReadsAgainThoughTheGameIsSilent() {
        WireClient ann = loginSlowReader("ann");
        burst("ann", 1500, 1000);
        gateway.passMillis(999);
        assertThat(status("ann").draining()).isTrue();
        gateway.passMillis(1);
        PlayerStatus stalled = status("ann");
        assertThat(stalled.draining()).isFalse();
        assertThat(stalled.bufferedBytes()).isBetween(1500 * 1000L, 1500 * 1040L);

        expectPieces(ann, 1500);
        assertThat(status("ann").bufferedBytes()).isZero();
        assertThat(status("ann").peakBufferedBytes()).isEqualTo(stalled.bufferedBytes());
    }

    @Test
    void aClientPastItsBufferLimitIsDisconnectedWithTheSettingsNameAndOthersMissNothing() {
        loginSlowReader("glutton");
        WireClient ann = login("ann");
        burst("glutton", 2000, 1000);
        assertThat(playerNames()).contains("glutton");

        burst("glutton", 100, 1000);
        burst("ann", 3000, 1000);
        assertLogged("glutton", "disconnected", "limits.writeBufferKb");
        expectPieces(ann, 3000);
    }

    @Test
    void unfinishedMessagesCountAgainstTheMemoryOfAllBuffers() {
        for (int n = 0; n < 5; n++) {
            WireClient hoarder = login("hoarder" + n);
            byte[] body = new byte[1_000_000];
            hoarder.write(
                    dialect.webSocket()
                            ? WebSockets.frame(hoarder.dataOpcode(), body)
                            : Arrays.copyOf(hoarder.framed(ECHO, body), body.length));
        }

        assertLogged("hoarder", "disconnected", "limits.buffersMb");
        assertThat(playerNames()).hasSize(4);
    }

    @Test
    void whenAllBuffersTogetherRunOutTheLargestGoes() {
        loginSlowReader("largest");
        WireClient second = loginSlowReader("second");
        WireClient third = loginSlowReader("third");
        burst("largest", 1950, 1000);
        burst("second", 1500, 1000);
        assertThat(playerNames()).hasSize(3);

        burst("third", 1500, 1000);
        assertLogged("largest", "disconnected", "limits.buffersMb");
        expectPieces(second, 1500);
        expectPieces(third, 1500);
    }
}
