package dev.lanyard.engine.traffic;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.TrafficFilter;
import dev.lanyard.admin.TrafficFilter.Kinds;
import org.junit.jupiter.api.Test;

class TapTest {
    private final Tap tap = new Tap();

    private static TrafficFilter filter(long watcher, String player) {
        return new TrafficFilter(player, Kinds.NONE, Kinds.NONE, true, true, false, watcher);
    }

    private void request(String player) {
        tap.match(true, 10, "Say", true, player)
                .add(() -> new Exchange(0, true, player, 10, "Say", 2, 1, "handled", true, "{}"));
    }

    @Test
    void watchersTakeNothingFromEachOther() {
        tap.look(filter(1, ""));
        request("ann");
        tap.look(filter(2, "BOB"));
        tap.look(filter(3, ""));
        request("bob");
        request("eve");

        assertThat(tap.look(filter(3, "")).exchanges()).map(Exchange::player).containsExactly("bob", "eve");
        assertThat(tap.look(filter(2, "BOB")).exchanges()).map(Exchange::player).containsExactly("bob");
        assertThat(tap.look(filter(1, "")).exchanges()).map(Exchange::player).containsExactly("ann", "bob", "eve");
    }

    @Test
    void aWatchersNewFilterReplacesTheirLast() {
        tap.look(filter(1, ""));
        tap.look(filter(1, "ann"));
        request("ann");

        assertThat(tap.look(filter(1, "")).exchanges()).isEmpty();
    }
}
