package dev.lanyard.panel.past;

import static org.assertj.core.api.Assertions.assertThat;

import dev.lanyard.admin.Past;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class EventsViewModelTest extends Looking {
    private final EventsViewModel events = new EventsViewModel(cursor);

    @Test
    void theTimelineFollowsTheCursorAndPagesThroughTheWholeHistory() {
        events.setShown(true);
        goTo(400);
        assertThat(events.current.get()).map(EventRow::text).hasValue("Buy (3) {\"n\":400}");
        assertThat(events.rows.get()).hasSize(2 * EventsViewModel.EACH_SIDE);

        for (int page = 0; page < 2; page++) {
            assertThat(events.hasEarlier.get()).isTrue();
            events.earlier();
            server.settle();
        }
        assertThat(events.hasEarlier.get()).isFalse();
        events.choose(events.rows.get().get(0));
        assertThat(at()).isZero();
    }

    @Test
    void aSearchFindsRowsFarFromTheCursor() {
        events.setShown(true);
        events.search.set(":7}");
        server.settle();
        assertThat(events.rows.get()).map(EventRow::at).containsExactly(past.event(7));
    }

    @Test
    void anErrorAndItsRequestBothKnowTheMomentBefore() {
        past.mark(Past.Mark.Kind.ERROR, 990, "Shop.buy threw");
        past.mark(Past.Mark.Kind.RELOAD, 995, "Reloaded");
        readSpan();
        events.setShown(true);
        server.settle();
        assertThat(events.rows.get())
                .filteredOn(row -> row.before().equals(Optional.of(past.event(989))))
                .map(EventRow::source)
                .containsExactly("→ in", "error");
        assertThat(events.rows.get())
                .filteredOn(row -> row.before().isPresent())
                .hasSize(2);
    }
}
