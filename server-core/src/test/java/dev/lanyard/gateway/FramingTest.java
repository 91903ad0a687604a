package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.BURST;
import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static dev.lanyard.fixtures.playground.Playground.MEASURE;
import static dev.lanyard.harness.WireClient.END;
import static dev.lanyard.harness.WireClient.frame;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.harness.WireClient;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FramingTest extends SharedServer {
    @Test
    void aFrameSplitAtAnyByteReadsAsItDoesWhole() {
        WireClient ann = login("ann");
        byte[] bytes = frame(ECHO, "text", "가😀").getBytes(UTF_8);
        for (int split = 1; split < bytes.length; split++) {
            long before = awaitPlayer("ann", player -> true).bytesIn();
            int head = split;
            ann.write(Arrays.copyOf(bytes, head));
            awaitPlayer("ann", player -> player.bytesIn() == before + head);
            ann.write(Arrays.copyOfRange(bytes, head, bytes.length));
            assertThat(ann.next().get("text").asText()).isEqualTo("가😀");
        }
    }

    @Test
    void thirtyAndAHalfFramesInOneWriteAreThirtyOneInOrder() {
        WireClient ann = login("ann");
        String all = IntStream.range(0, 31).mapToObj(n -> frame(ECHO, "n", n)).collect(Collectors.joining());
        ann.write(all.substring(0, all.length() - 12));
        for (int n = 0; n < 30; n++) {
            assertThat(ann.next().get("n").asInt()).isEqualTo(n);
        }
        ann.write(all.substring(all.length() - 12));
        assertThat(ann.next().get("n").asInt()).isEqualTo(30);
    }

    @Test
    void keyOrderWhiteSpaceUnknownFieldsAndBlankFramesDoNotMatter() {
        WireClient ann = login("ann");
        ann.write(END + " " + END + "\r\n{ \"extra\": {\"pid\": 0},\r\n \"n\": 7, \"pid\" : 10.0 }\n" + END);
        assertThat(ann.nextText())
                .isEqualTo("{\"pid\":10,\"retCode\":0,\"n\":7,\"text\":\"\",\"from\":\"ann\",\"rejoined\":false}");
    }

    @Test
    void aHeartbeatIsAnsweredBeforeLogin() {
        WireClient client = connect();
        client.send(0);
        assertThat(client.nextText()).isEqualTo("{\"pid\":0,\"retCode\":0}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"hello", "[1]", "{}", "{\"pid\":\"10\"}", "{\"pid\":1.5}", "{\"pid\":99999999999}", "{\"pid\":0,"
            })
    void aFrameWithNoReadableIdGetsANoticeAndTheConnectionGoesOn(String text) {
        WireClient ann = login("ann");
        ann.write(text + END);
        JsonNode notice = ann.next();
        assertThat(notice.get("pid").asInt()).isEqualTo(-1);
        assertThat(code(notice)).isEqualTo(9002);
        assertThat(code(ann.call(ECHO))).isZero();
    }

    @Test
    void aMalformedRequestIsAnsweredUnderItsIdAndNamesTheField() {
        WireClient ann = login("ann");
        JsonNode wrongType = ann.call(ECHO, "n", "seven");
        assertThat(code(wrongType)).isEqualTo(9002);
        assertThat(reason(wrongType)).contains("Field n");
        ann.write("{\"pid\":10,\"n\":" + END);
        assertThat(code(ann.next(ECHO))).isEqualTo(9002);
    }

    @Test
    void aMessageAtTheSizeLimitWorksAndOneByteMoreIsRefusedByName() {
        WireClient ann = login("ann");
        int room = (1 << 20) - (frame(MEASURE, "text", "").length() - END.length());
        assertThat(ann.call(MEASURE, "text", "x".repeat(room)).get("n").asInt()).isEqualTo(room);
        ann.send(MEASURE, "text", "x".repeat(room + 1));
        assertThat(reason(ann.notice(9002))).contains("1 MiB");
        assertThat(ann.nextText()).isNull();
    }

    @Test
    void endlessBytesWithNoDelimiterAreRefusedAtTheLimit() {
        WireClient client = connect();
        client.write("{" + "x".repeat(1 << 20));
        assertThat(reason(client.notice(9002))).contains("1 MiB");
        assertThat(client.nextText()).isNull();
    }

    @Test
    void deeplyNestedJsonIsRefusedByNameWhereverTheIdStands() {
        WireClient ann = login("ann");
        String deep = "\"deep\":" + "[".repeat(10_000) + "]".repeat(10_000);
        ann.write("{\"pid\":10," + deep + "}" + END);
        assertThat(reason(ann.next(ECHO))).contains("nesting is limited to 64");
        ann.write("{" + deep + ",\"pid\":10}" + END);
        assertThat(reason(ann.notice(9002))).contains("nesting is limited to 64");
    }

    @Test
    void aMessageOverTheLimitFromTheGameFailsItsHandler() {
        WireClient ann = login("ann");
        assertThat(code(ann.call(BURST, "count", 1, "size", 1 << 20))).isEqualTo(9003);
        server.awaitOutput("Playground.burst", "1 MiB");
        assertThat(code(ann.call(ECHO))).isZero();
    }
}
