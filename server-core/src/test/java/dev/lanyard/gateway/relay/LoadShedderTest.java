package dev.lanyard.gateway.relay;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class LoadShedderTest {
    private final LoadShedder shedder = new LoadShedder(10);
    private long now;

    private void halfASecond(int finished, long waiting, boolean running) {
        shedder.finished(finished);
        now += 500_000_000;
        shedder.check(now, waiting, running);
    }

    private void seconds(double seconds, int finishedEachHalf, long waiting, boolean running) {
        for (int half = 0; half < 2 * seconds; half++) {
            halfASecond(finishedEachHalf, waiting, running);
        }
    }

    @Test
    void aHiccupOfUnderThreeSecondsRefusesNothingHoweverOftenItComes() {
        for (int hiccup = 0; hiccup < 3; hiccup++) {
            seconds(2.5, 1, 1000, true);
            assertThat(shedder.isTooLong(1000)).isFalse();
            halfASecond(1000, 10, true);
        }
    }

    @Test
    void aRestartedGameHasTenSecondsToCatchUp() {
        shedder.restarted();
        seconds(9.5, 10, 2000, true);
        assertThat(shedder.isTooLong(2000)).isFalse();

        halfASecond(10, 2000, true);
        assertThat(shedder.isTooLong(2000)).isTrue();
    }

    @Test
    void aGameThatStaysBehindTakesTenSecondsOfWorkUntilItHasCaughtUp() {
        seconds(3, 100, 1900, true);
        assertThat(shedder.isTooLong(1999)).isFalse();
        assertThat(shedder.isTooLong(2000)).isTrue();

        halfASecond(100, 50, true);
        assertThat(shedder.isTooLong(1_000_000)).isFalse();
    }

    @Test
    void aGameThatIsPausedOrStuckOrHasOnlyJustGoneOnIsNotSlow() {
        for (int turn = 0; turn < 10; turn++) {
            halfASecond(1, 5000, false);
            assertThat(shedder.isTooLong(5000)).isFalse();
        }
        for (int turn = 0; turn < 10; turn++) {
            halfASecond(0, 5000, true);
            assertThat(shedder.isTooLong(5000)).isFalse();
        }
        halfASecond(1, 5000, true);
        assertThat(shedder.isTooLong(5000)).isFalse();
    }
}
