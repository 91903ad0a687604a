package dev.lanyard.panel.model;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FormatTest {
    @Test
    void figuresAreShortAndRoundIntoTheNextUnit() {
        assertThat(DoubleStream.of(0, 7.4, 999, 999.6, 1250, 99_960, 3.5e7).mapToObj(Format::compact))
                .containsExactly("0", "7", "999", "1k", "1.3k", "100k", "35M");
        assertThat(DoubleStream.of(12, 1536, 0x1p24).mapToObj(Format::bytes))
                .containsExactly("12 B", "1.5 KB", "16 MB");
        assertThat(DoubleStream.of(-1000, 850, 16_666_667, 2e9).mapToObj(Format::nanos))
                .containsExactly(Format.NONE, "850 ns", "16.7 ms", "2 s");
        assertThat(LongStream.of(59_000, 61_000, 90_060_000).mapToObj(Format::duration))
                .containsExactly("59 s", "1 min", "25h 1m");
    }

    @Test
    void aMessagesHeaderIsLeftOutUnlessItTellsOfAFailure() {
        assertThat(Format.withoutHeader("Say {\"pid\":3,\"retCode\":0,\"a\":1}"))
                .isEqualTo("Say {\"a\":1}");
        assertThat(Format.withoutHeader("{\"pid\":-7}")).isEqualTo("{}");
        assertThat(Format.withoutHeader("{\"pid\":3,\"retCode\":9001}")).isEqualTo("{\"retCode\":9001}");
    }
}
