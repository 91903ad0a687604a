package dev.lanyard.gateway;

import static dev.lanyard.fixtures.playground.Playground.BURST;
import static dev.lanyard.fixtures.playground.Playground.ECHO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.harness.WireClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@ParameterizedClass
@MethodSource("dev.lanyard.gateway.Dialects#json")
class JsonFramingIT extends FramingIT {
    private static void send(WireClient client, String text) {
        client.write(client.framed(0, text.getBytes(UTF_8)));
    }

    @Test
    void keyOrderWhiteSpaceUnknownFieldsAndBlankFramesDoNotMatter() {
        WireClient ann = login("ann");
        send(ann, "");
        send(ann, " ");
        send(ann, "\r\n{ \"extra\": {\"pid\": 0},\r\n \"n\": 7, \"pid\" : 10.0 }\n");
        assertThat(ann.nextText())
                .isEqualTo("{\"pid\":10,\"retCode\":0,\"n\":7,\"text\":\"\",\"from\":\"ann\",\"rejoined\":false}");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"hello", "[1]", "{}", "{\"pid\":\"10\"}", "{\"pid\":1.5}", "{\"pid\":99999999999}", "{\"pid\":0,"
            })
    void aFrameWithNoReadableIdGetsANoticeAndTheConnectionGoesOn(String text) {
        WireClient ann = login("ann");
        send(ann, text);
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
        send(ann, "{\"pid\":10,\"n\":");
        assertThat(code(ann.next(ECHO))).isEqualTo(9002);
    }

    @Test
    void deeplyNestedJsonIsRefusedByNameWhereverTheIdStands() {
        WireClient ann = login("ann");
        String deep = "\"deep\":" + "[".repeat(10_000) + "]".repeat(10_000);
        send(ann, "{\"pid\":10," + deep + "}");
        assertThat(reason(ann.next(ECHO))).contains("nesting is limited to 64");
        send(ann, "{" + deep + ",\"pid\":10}");
        assertThat(reason(ann.notice(9002))).contains("nesting is limited to 64");
    }

    @Test
    void terminalEscapesFromAClientNeverReachTheLog() {
        assertThat(code(login("ann").call(BURST, "count", "\u001b[2Jwiped"))).isEqualTo(9002);
        awaitOutput("malformed", "wiped");
        assertThat(server.output()).doesNotContain("\u001b");
    }
}
