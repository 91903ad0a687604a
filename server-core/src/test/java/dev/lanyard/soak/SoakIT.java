package dev.lanyard.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Role;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A playtest that goes wrong in every ordinary way, briefly or for {@code -Dsoak.minutes}. */
class SoakIT {
    private static final int LEAST_ROUNDS = 4;

    /** Long enough for a slow reader to read its backlog and then play a turn. */
    private static final Duration SHORTEST_ROUND = Duration.ofMillis(2500);

    /** By its end, the first use of everything is over. */
    private static final int WARM_ROUND = 2;

    @Test
    @Timeout(value = 25, unit = TimeUnit.HOURS) // Every wait has a limit of its own.
    void fiveHundredBotsLoseNothingAndLeakNothingThroughChurnKillsReloadsAndATenfoldOverload(@TempDir Path folder)
            throws IOException, InterruptedException {
        int minutes = Integer.parseInt(System.getProperty("soak.minutes", "0"));
        assertThat(minutes).as("soak.minutes").isBetween(0, 24 * 60);
        int rounds = Math.max(LEAST_ROUNDS, minutes);
        Duration round =
                minutes == 0 ? SHORTEST_ROUND : Duration.ofMinutes(minutes).dividedBy(rounds);
        // The last game process lives for half of the run, or a leak in it could not show.
        int kills = rounds / 2;

        try (Soak soak = new Soak(folder)) {
            long start = System.nanoTime();
            soak.logIn();
            Map<Integer, Map<Role, Vitals>> vitals = new HashMap<>();
            for (int number = 1; number <= rounds; number++) {
                // A machine that has fallen behind still plays for a part of every round.
                long end = Math.max(start + number * round.toNanos(), System.nanoTime() + round.toNanos() / 3);
                soak.round(end, number <= kills);
                // The brief run measures only the rounds that it compares.
                if (minutes > 0 || number == WARM_ROUND || number == kills || number == rounds) {
                    vitals.put(number, soak.measure("Round " + number + " of " + rounds));
                }
            }
            Map<Role, Vitals> last = vitals.get(rounds);
            last.forEach((role, now) -> soak.expectFlat(
                    role, vitals.get(role == Role.GAME ? kills : WARM_ROUND).get(role), now));

            // Larger requests fill the server's queues sooner, and leave it fewer to work off.
            soak.overload(round.dividedBy(2), minutes == 0 ? 12 : 4, last);
            soak.finish(kills);
        }
    }
}
