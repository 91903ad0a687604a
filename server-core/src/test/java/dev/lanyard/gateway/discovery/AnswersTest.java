package dev.lanyard.gateway.discovery;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.engine.protocol.ProtocolKind;
import java.net.DatagramPacket;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class AnswersTest {
    private final AtomicLong nanos = new AtomicLong();
    private String game = "arena";
    private final Answers answers =
            new Answers(() -> Optional.of(new Listing(game, ProtocolKind.PROTOBUF, Integer.MAX_VALUE)), nanos::get);

    @Test
    void onlyLocalAddressesAreAnswered() throws UnknownHostException {
        assertThat(ask("LANYARD?", 512, "192.168.1.7")).isPresent();
        assertThat(ask("LANYARD?", 512, "100.64.0.7")).isPresent();
        assertThat(ask("LANYARD?", 512, "203.0.113.7")).isEmpty();
    }

    @Test
    void aReplyIsNeverLongerThanItsQuery() throws UnknownHostException {
        game = "\1".repeat(1000);
        assertThat(ask("LANYARD?", 512, "10.0.0.1").orElseThrow()).hasSizeLessThanOrEqualTo(512);
        assertThat(ask("LANYARD?", 511, "10.0.0.1")).isEmpty();
    }

    @Test
    void aReplyIsNotAQuerySoTwoServersCannotKeepEachOtherBusy() throws UnknownHostException {
        String reply = new String(ask("LANYARD?", 512, "10.0.0.1").orElseThrow(), UTF_8);
        assertThat(ask(reply, 512, "10.0.0.1")).isEmpty();
    }

    @Test
    void repliesAreLimitedInEachSecond() throws UnknownHostException {
        for (int query = 0; query < Answers.MAX_PER_SECOND; query++) {
            assertThat(ask("LANYARD?", 512, "10.0.0.1")).isPresent();
        }
        assertThat(ask("LANYARD?", 512, "10.0.0.1")).isEmpty();
        nanos.addAndGet(TimeUnit.SECONDS.toNanos(1));
        assertThat(ask("LANYARD?", 512, "10.0.0.1")).isPresent();
    }

    /** Nothing is sent: the packet only says where it came from. */
    private Optional<byte[]> ask(String start, int length, String from) throws UnknownHostException {
        byte[] query = Arrays.copyOf(start.getBytes(UTF_8), length);
        return answers.to(new DatagramPacket(query, length, InetAddress.getAllByName(from)[0], 1));
    }
}
