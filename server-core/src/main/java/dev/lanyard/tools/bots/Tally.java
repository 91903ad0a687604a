package dev.lanyard.tools.bots;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.HdrHistogram.Histogram;

/** What a swarm has seen. It belongs to the swarm's event loop. */
final class Tally {
    final Histogram requestMicros = new Histogram(3);
    final Histogram heartbeatMicros = new Histogram(3);

    private final Map<String, Long> problems = new LinkedHashMap<>();
    private Consumer<String> onNewProblem;
    int online;
    int ended;
    long resumes;
    long sent;
    long received;
    long errors;

    Tally(Consumer<String> onNewProblem) {
        this.onNewProblem = onNewProblem;
    }

    void problem(String description) {
        if ((problems.size() < 20 || problems.containsKey(description))
                && problems.merge(description, 1L, Long::sum) == 1) {
            onNewProblem.accept(description);
        }
    }

    /** Stops reporting problems, as the bots' own leaving is not one. */
    void silence() {
        onNewProblem = problem -> {};
    }

    BotTotals figures() {
        return new BotTotals(
                online,
                ended,
                resumes,
                sent,
                received,
                errors,
                requestMicros.copy(),
                heartbeatMicros.copy(),
                new LinkedHashMap<>(problems));
    }
}
