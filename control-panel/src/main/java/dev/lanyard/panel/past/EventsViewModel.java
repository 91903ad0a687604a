package dev.lanyard.panel.past;

import dev.lanyard.admin.Past;
import dev.lanyard.panel.model.NewestWork;
import dev.lanyard.panel.model.Search;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The timeline of a whole history. It holds only the rows around one place, which follows the cursor. */
public final class EventsViewModel {
    static final int EACH_SIDE = 150;

    /** More rows are fetched when the cursor comes this near to the end of those that are held. */
    private static final int MARGIN = 20;

    final StringProperty search = new SimpleStringProperty("");
    final ObjectProperty<List<EventRow>> rows = new SimpleObjectProperty<>(List.of());

    /** The row that the cursor is at. */
    final ObjectProperty<Optional<EventRow>> current = new SimpleObjectProperty<>(Optional.empty());

    final BooleanProperty hasEarlier = new SimpleBooleanProperty();
    final BooleanProperty hasLater = new SimpleBooleanProperty();
    final StringProperty empty = new SimpleStringProperty("");

    private record Page(List<EventRow> rows, boolean hasEarlier, boolean hasLater, long reach) {}

    private final CursorViewModel cursor;
    private final NewestWork fetching;
    private boolean shown;

    /** The last position that there was when the rows were fetched; -1 if they have to be fetched anew. */
    private long reach = -1;

    public EventsViewModel(CursorViewModel cursor) {
        this.cursor = cursor;
        fetching = cursor.source.newWork();
        cursor.looked.addListener((observed, before, now) -> follow());
        search.addListener((observed, before, now) -> reset());
        cursor.source.edition.addListener((observed, before, now) -> reset());
        reset();
    }

    public void setShown(boolean shown) {
        this.shown = shown;
        follow();
    }

    void choose(EventRow row) {
        current.set(Optional.of(row));
        cursor.goTo(row.at());
    }

    void earlier() {
        rows.get().stream().findFirst().ifPresent(this::choose);
    }

    void later() {
        rows.get().stream().reduce((older, newer) -> newer).ifPresent(this::choose);
    }

    private void reset() {
        fetching.cancel();
        reach = -1;
        rows.set(List.of());
        current.set(Optional.empty());
        hasEarlier.set(false);
        hasLater.set(false);
        empty.set("Messages and the game's log will appear here.");
        follow();
    }

    private void follow() {
        if (!shown || cursor.looked.getValue().isEmpty()) {
            return;
        }
        long position = cursor.looked.getValue().get().position();
        long upTo = rows.get().stream()
                .filter(row -> row.at().position() <= position)
                .count();
        if (position > reach
                || (hasEarlier.get() && upTo < MARGIN)
                || (hasLater.get() && rows.get().size() - upTo < MARGIN)) {
            fetch(position);
        } else {
            point();
        }
    }

    private void fetch(long position) {
        String wanted = search.get().strip();
        Past.Span span = cursor.source.span.get().orElseThrow();
        empty.set(wanted.isEmpty() ? "Reading…" : "Searching…");
        fetching.run(
                cursor.source.task(
                        past -> page(past.rows(position, wanted, EACH_SIDE, EACH_SIDE), position, span, wanted)),
                page -> {
                    reach = page.reach();
                    empty.set(
                            wanted.isEmpty() ? "No message has passed yet." : "Nothing in the whole history matches.");
                    hasEarlier.set(page.hasEarlier());
                    hasLater.set(page.hasLater());
                    rows.set(page.rows());
                    point();
                },
                cause -> {
                    reach = -1;
                    rows.set(List.of());
                    current.set(Optional.empty());
                    empty.set(cause);
                });
    }

    private static Page page(List<Past.Row> found, long position, Past.Span span, String wanted) {
        long upTo =
                found.stream().filter(row -> row.at().position() <= position).count();
        boolean earlier = upTo >= EACH_SIDE;
        boolean later = found.size() - upTo >= EACH_SIDE;
        long from = earlier ? found.get(0).at().position() : Long.MIN_VALUE;
        long to = later ? found.get(found.size() - 1).at().position() : Long.MAX_VALUE;
        List<Past.Mark> marks = span.marks().stream()
                .filter(mark -> mark.at().position() >= from && mark.at().position() <= to)
                .toList();
        Map<Long, Past.Mark> failures = new HashMap<>();
        marks.stream()
                .filter(EventRow::isFailure)
                .forEach(mark -> failures.put(mark.at().position(), mark));
        Search search = new Search(wanted);
        List<EventRow> rows = Stream.concat(
                        found.stream()
                                .map(row -> EventRow.of(
                                        row,
                                        Optional.ofNullable(
                                                failures.get(row.at().position())))),
                        marks.stream().map(EventRow::of).filter(row -> search.finds(row.source(), row.details())))
                .sorted(EventRow.ORDER)
                .toList();
        return new Page(rows, earlier, later, span.last().position());
    }

    /** At the first row of the latest event that has any, which for a request is the request itself. */
    private void point() {
        long position = cursor.looked.getValue().map(Past.Moment::position).orElse(-1L);
        if (current.get()
                .filter(row -> row.at().position() == position && rows.get().contains(row))
                .isEmpty()) {
            current.set(rows.get().stream()
                    .filter(row -> row.at().position() <= position)
                    .reduce((older, newer) -> older.at().equals(newer.at()) ? older : newer));
        }
    }
}
