package dev.lanyard.supervisor.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class BackoffTest {
    private final Backoff backoff = new Backoff();

    @Test
    void pausesDoubleUntilItGivesUp() {
        assertThat(Stream.generate(() -> backoff.afterCrash(Duration.ofSeconds(1), false))
                        .limit(Backoff.ATTEMPTS)
                        .map(pause -> pause.map(Duration::toMillis).orElse(-1L)))
                .containsExactly(0L, 250L, 500L, 1000L, -1L);
    }

    @Test
    void aLongLifeOrAKillFromOutsideNeverLeadsToGivingUp() {
        for (int i = 0; i < 2 * Backoff.ATTEMPTS; i++) {
            assertThat(backoff.afterCrash(Duration.ofMinutes(1), false)).contains(Duration.ZERO);
            assertThat(backoff.afterCrash(Duration.ZERO, true)).contains(Duration.ZERO);
        }
    }
}
