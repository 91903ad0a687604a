package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.fixtures.binary.Messages;
import dev.lanyard.harness.Dialect;
import dev.lanyard.harness.WireClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@MethodSource("dev.lanyard.gateway.Dialects#protobuf")
class ProtobufFramingIT extends FramingIT {
    @Test
    void theFrameworksMessagesHaveTheirPublishedFieldNumbers() {
        WireClient ann = connect();

        ann.write(ann.framed(1, new byte[] {0x0A, 3, 'a', 'n', 'n'}));
        ann.send(777);

        assertThat(ann.next(dev.lanyard.proto.LoginReply.class).toByteArray()).startsWith(0x12, 3, 'a', 'n', 'n', 0x1A);
        // Code 9001 and id 777, as varints.
        assertThat(ann.next(dev.lanyard.proto.Notice.class).toByteArray())
                .startsWith(0x08, 0xA9, 0x46, 0x10, 0x89, 0x06, 0x1A);
    }

    @Test
    void anUnknownIdIsSkipped() {
        WireClient ann = login("ann");

        ann.write(ann.framed(777, new byte[] {-1, -1, -1}));
        ann.send(Messages.Echo.newBuilder().setN(5).build());

        assertThat(code(ann.next())).isEqualTo(9001);
        assertThat(ann.next(Messages.Echoed.class).getN()).isEqualTo(5);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, ECHO})
    void aBodyThatDoesNotParseGetsANoticeAndEndsThatConnectionAlone(int id) {
        WireClient bob = login("bob");
        WireClient garbler = login("garbler" + id);

        garbler.write(garbler.framed(id, new byte[] {-1, -1, -1}), garbler.bytes(ECHO));

        JsonNode notice = garbler.next();
        assertThat(code(notice)).isEqualTo(9002);
        assertThat(reason(notice)).contains("does not parse");
        assertThat(garbler.nextText()).isNull();
        awaitOutput("farewell garbler" + id);
        assertThat(code(bob.call(ECHO))).isZero();
        login("garbler" + id);
    }

    @Test
    void aClientThatSpeaksJsonIsDisconnectedWithThatCause() {
        WireClient stranger = connect();

        stranger.write(keep((dialect.webSocket() ? Dialect.JSON.overWebSocket() : Dialect.JSON).connect(server.port()))
                .bytes(0));

        assertThat(reason(stranger.notice(9002))).contains("speaks protobuf");
        awaitOutput("disconnected", "speaks protobuf");
    }
}
