package dev.lanyard.supervisor.lifecycle;

import java.time.Duration;
import java.util.Optional;

/** Decides when a process that has crashed starts again, and when to give up. */
final class Backoff {
    static final int ATTEMPTS = 5;

    private static final Duration STABLE = Duration.ofSeconds(10);
    private static final Duration FIRST_PAUSE = Duration.ofMillis(250);

    private int crashes;

    /**
     * The pause before the next start; empty to give up.
     *
     * @param harmless whether the crash says nothing against the next process
     */
    Optional<Duration> afterCrash(Duration age, boolean harmless) {
        crashes = harmless || age.compareTo(STABLE) >= 0 ? 1 : crashes + 1;
        if (crashes >= ATTEMPTS) {
            return Optional.empty();
        }
        return Optional.of(crashes == 1 ? Duration.ZERO : FIRST_PAUSE.multipliedBy(1L << (crashes - 2)));
    }

    void reset() {
        crashes = 0;
    }
}
