package dev.lanyard.admin;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LagWordsTest {
    private static Command parse(String words) {
        return LagWords.parse("ann", List.of(words.split(" ")));
    }

    @Test
    void aDelayOrAPresetIsAdjustedByTheWordsAfterIt() {
        assertThat(parse("200")).isEqualTo(new Command.Lag("ann", new Conditions(200, 0, 0, 0)));
        assertThat(parse("1 loss=4 kbps=30 jitter=2")).isEqualTo(new Command.Lag("ann", new Conditions(1, 2, 30, 4)));
        assertThat(parse("poor-wifi kbps=0")).isEqualTo(new Command.Lag("ann", new Conditions(40, 120, 0, 2)));
        assertThat(parse("off")).isEqualTo(new Command.Lag("ann", Conditions.NONE));
    }

    @Test
    void outagesAreInSeconds() {
        assertThat(parse("stall 0.25")).isEqualTo(new Command.Outage("ann", false, 250));
        assertThat(parse("cut")).isEqualTo(new Command.Outage("ann", true, 0));
        assertThat(parse("cut 10")).isEqualTo(new Command.Outage("ann", true, 10_000));
    }

    @ParameterizedTest
    @CsvSource({
        "-5, does not describe",
        "wifi, poor-wifi",
        "stall, stall SECONDS",
        "5 jitter=x, jitter=x",
        "10001, 0 to 10000 ms",
        "0 kbps=7, 8 to 1000000 kbit/s",
        "0 loss=51, 0 to 50%"
    })
    void whatIsNotUnderstoodIsExplained(String words, String explanation) {
        assertThatThrownBy(() -> parse(words))
                .isInstanceOf(ProblemException.class)
                .hasMessageContaining(explanation);
    }
}
