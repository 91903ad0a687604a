package dev.lanyard.game.loop;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.link.control.ProcessClock;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class GameClockTest {
    private long nanos;
    private final ProcessClock process = new ProcessClock(() -> nanos);
    private GameClock clock = new GameClock(() -> nanos, process, true);

    private boolean newsAfter(long millis) {
        for (long milli = 0; milli < millis; milli++) {
            nanos += TimeUnit.MILLISECONDS.toNanos(1);
            process.tick();
        }
        clock.read();
        return clock.takeNews();
    }

    @Test
    void clientsAreToldTheTimeEveryTenSeconds() {
        assertThat(IntStream.rangeClosed(1, 25).filter(second -> newsAfter(1000)))
                .containsExactly(10, 20);
    }

    @Test
    void aSlowHandlerTakesGameTimeAndASuspensionTakesNone() {
        clock = new GameClock(() -> nanos, process, false);
        assertThat(newsAfter(5000)).isFalse();
        assertThat(clock.millis()).isEqualTo(5000);

        nanos += TimeUnit.SECONDS.toNanos(45);
        assertThat(List.of(newsAfter(0), newsAfter(1), newsAfter(999))).containsExactly(true, true, false);
        assertThat(clock.millis()).isBetween(6000L, 6500L);
    }

    @Test
    void clientsAreToldOnceAfterABreakpointAPauseAndAStep() {
        assertThat(List.of(newsAfter(5000), newsAfter(1))).containsExactly(true, false);
        clock.setPaused(true);
        assertThat(List.of(newsAfter(1), newsAfter(1))).containsExactly(true, false);
        clock.skip(40);
        assertThat(List.of(newsAfter(1), newsAfter(1))).containsExactly(true, false);
    }
}
