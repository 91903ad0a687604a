package dev.lanyard.game.output;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.wire.Wire;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class PacedOutputTest {
    private static final int MIB = 1 << 20;
    private static final Frame VIEW = new Frame(Wire.VIEW, new byte[MIB]);
    private static final Frame CHAT = new Frame(2, new byte[10]);

    private final GatewayLink lane = new GatewayLink(1, true, GatewayLink.nowhere().writer);
    private final PacedOutput paced = new PacedOutput(
            100 * MIB,
            written -> {
                this.written++;
                written.take(-1);
            },
            () -> 0);
    private int written;

    private long[] send(Frame frame, long... sessions) {
        return paced.hold(sessions, session -> lane, frame);
    }

    @Test
    void smallMessagesAreNotPaced() {
        assertThat(paced.concerns(CHAT)).isFalse();
        assertThat(paced.concerns(new Frame(Wire.VIEW, new byte[10_000]))).isFalse();
        assertThat(paced.concerns(VIEW)).isTrue();
    }

    @Test
    void whatFollowsALargeViewWaitsBehindItForThatSessionAlone() {
        send(VIEW, 1);
        send(VIEW, 1);
        assertThat(send(CHAT, 1, 2)).containsExactly(2);

        for (int slice = 1; slice <= 3; slice++) {
            paced.advance(0);
            paced.advance(0);
            assertThat(written).isEqualTo(slice);
            if (slice < 3) {
                paced.drained(1);
            }
        }
        assertThat(send(CHAT, 1)).as("nothing is left to wait behind").containsExactly(1);
        paced.drained(1);
        assertThat(paced.isIdle()).isTrue();
    }

    @Test
    void aCrowdGetsAWindowAtATimeAndThoseWhoReadNothingHoldUpNobody() {
        int window = PacedOutput.WINDOW_BYTES / MIB;
        send(VIEW, LongStream.range(0, 1000).toArray());

        paced.advance(0);
        assertThat(written).isEqualTo(window);
        paced.drained(0);
        paced.advance(0);
        paced.advance(PacedOutput.STALL_NANOS - 1);
        assertThat(written).isEqualTo(window + 1);
        assertThat(paced.nanosUntilDue()).isEqualTo(PacedOutput.STALL_NANOS);
        paced.advance(PacedOutput.STALL_NANOS);
        assertThat(written).isEqualTo(2 * window + 1);
    }

    @Test
    void whatPassesTheLimitOnMemoryIsSentAndNotLost() {
        for (int session = 0; session < 150; session++) {
            send(new Frame(Wire.VIEW, VIEW.body()), session);
        }
        assertThat(written).isEqualTo(51);

        paced.release(lane);
        assertThat(written).isEqualTo(150);
        assertThat(paced.isIdle()).isTrue();
    }

    @Test
    void aClientThatFallsFarBehindIsLeftToItsGateway() {
        int most = (int) (PacedOutput.MAX_SESSION_BYTES / MIB) + 1;
        for (int i = 0; i < most; i++) {
            assertThat(send(VIEW, 1)).isEmpty();
        }

        assertThat(send(VIEW, 1)).containsExactly(1);
        assertThat(written).isEqualTo(most);
    }
}
