package dev.lanyard.soak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Requests;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What all the bots did and saw. */
final class CallCounts {
    enum Count {
        SENT,
        HANDLED,
        REFUSED,
        PAUSE_NOTICES,
        /** Calls whose connection ended before their answer. */
        ORPHANED,
        SAVES,
        LOGINS,
        RESUMES,
        /** Backlogs that were read late and whole. */
        BACKLOGS,
        /** Connections that the server ended for not reading. */
        CUTS
    }

    private final Map<Count, Long> counts = new ConcurrentHashMap<>();

    void add(Count count, long amount) {
        counts.merge(count, amount, Long::sum);
    }

    long get(Count count) {
        return counts.getOrDefault(count, 0L);
    }

    /** Holds the server's counters against these, while no request is under way. An orphan may have had any outcome. */
    void checkAgainst(Requests server) {
        String both = server + " against " + this;
        assertThat(server.waiting()).as(both).isZero();
        assertThat(server.received()).as(both).isEqualTo(get(Count.SENT));
        assertThat(server.handled() + server.refused() + server.failed())
                .as(both)
                .isEqualTo(server.received())
                .isEqualTo(get(Count.HANDLED) + get(Count.REFUSED) + get(Count.ORPHANED));
        assertThat(server.handled()).as(both).isGreaterThanOrEqualTo(get(Count.HANDLED));
        assertThat(server.refused()).as(both).isGreaterThanOrEqualTo(get(Count.REFUSED));
        assertThat(server.failed()).as(both).isZero();
    }

    @Override
    public String toString() {
        return Stream.of(Count.values())
                .map(count -> count.name().toLowerCase(Locale.ROOT) + " " + get(count))
                .collect(Collectors.joining(", "));
    }
}
