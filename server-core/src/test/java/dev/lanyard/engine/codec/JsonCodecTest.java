package dev.lanyard.engine.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.lanyard.api.Message;
import dev.lanyard.engine.protocol.MalformedException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class JsonCodecTest {
    private final JsonCodec codec = new JsonCodec();

    enum Team {
        RED,
        BLUE
    }

    record Point(float x, float y, String label) {}

    record Link(int value, Link next) {}

    @Message(7)
    record Everything(
            int number,
            boolean flag,
            String text,
            List<Point> points,
            Map<String, Integer> counts,
            Team team,
            Point at,
            Link chain,
            @Nullable String note) {
        boolean isEmpty() {
            return points.isEmpty();
        }
    }

    @Message(8)
    record Positive(int value) {
        Positive {
            if (value <= 0) {
                throw new IllegalArgumentException("value must be positive");
            }
        }
    }

    @Message(9)
    record Text(Object text) {}

    private <T> T decode(Class<T> type, String json) throws MalformedException {
        return codec.decode(type, json.getBytes(UTF_8), 0, json.getBytes(UTF_8).length);
    }

    private String encode(Object message) {
        return new String(codec.encode(message).body(), UTF_8);
    }

    @Test
    void missingAndNullFieldsTakeTheirZeroValuesUnlessTheyAreNullable() throws MalformedException {
        Everything zero = new Everything(
                0, false, "", List.of(), Map.of(), Team.RED, new Point(0, 0, ""), new Link(0, null), null);
        assertThat(decode(Everything.class, "{\"pid\":7}")).isEqualTo(zero);
        assertThat(decode(Everything.class, "{\"number\":null,\"text\":null,\"points\":null,\"at\":null}"))
                .isEqualTo(zero);
    }

    @Test
    void aMessageIsItsComponentsInAsciiBehindItsIdAndCode() throws MalformedException {
        Everything message = new Everything(
                1,
                true,
                "é😀",
                List.of(new Point(0.1f, 2, "a")),
                Map.of("k", 3),
                Team.BLUE,
                new Point(1, 1, ""),
                new Link(1, null),
                "n");
        String json = encode(message);
        assertThat(json)
                .startsWith("{\"pid\":7,\"retCode\":0,\"number\":1,\"flag\":true,\"text\":\"\\u00E9\\uD83D\\uDE00\"")
                .doesNotContain("empty");
        assertThat(decode(Everything.class, json)).isEqualTo(message);
    }

    @Test
    void aWrongFieldIsNamedByItsPath() {
        assertThatThrownBy(() -> decode(Everything.class, "{\"points\":[{},{\"x\":\"left\"}]}"))
                .hasMessageStartingWith("Field points[1].x is wrong");
    }

    @Test
    void aRecordsOwnCheckIsTheReason() {
        assertThatThrownBy(() -> decode(Positive.class, "{}")).hasMessageEndingWith("value must be positive");
    }

    @Test
    void textAfterTheObjectIsMalformed() {
        assertThatThrownBy(() -> decode(Positive.class, "{\"value\":1}{\"value\":2}"))
                .isInstanceOf(MalformedException.class);
    }

    @Test
    void aMessageThatFailsHalfwaySpoilsNoLaterOne() {
        List<Object> endless = new ArrayList<>();
        endless.add(new Text(endless));
        assertThatThrownBy(() -> encode(new Text(endless))).isInstanceOf(IllegalArgumentException.class);
        assertThat(encode(new Positive(1))).isEqualTo("{\"pid\":8,\"retCode\":0,\"value\":1}");
    }
}
