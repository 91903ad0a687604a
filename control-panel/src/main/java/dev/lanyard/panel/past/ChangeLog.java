package dev.lanyard.panel.past;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Past;
import dev.lanyard.panel.json.JsonViewModel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Collects the changes that a search finds, on the search's thread. */
final class ChangeLog {
    static final int KEPT = 20_000;

    private static final int PLOT_COLUMNS = 400;

    /** A number's value from some time of day on. */
    record Point(long epochMillis, double value) {}

    /**
     * What has been found so far.
     *
     * @param first the oldest of all, even if it is no longer among the changes
     * @param changes the newest, oldest first
     * @param plot empty unless they are all changes of one number
     */
    record Found(long count, Optional<Past.ValueChange> first, List<Past.ValueChange> changes, List<Point> plot) {
        static final Found NOTHING = new Found(0, Optional.empty(), List.of(), List.of());
    }

    private final Deque<Past.ValueChange> changes = new ArrayDeque<>();
    private Optional<Past.ValueChange> first = Optional.empty();
    private List<Point> plot = new ArrayList<>();
    private boolean plottable = true;
    private long count;

    synchronized void add(List<Past.ValueChange> batch) {
        for (Past.ValueChange whole : batch) {
            Past.ValueChange change = ChangeNarrowing.of(whole);
            first = first.or(() -> Optional.of(change));
            count++;
            changes.addLast(change);
            if (changes.size() > KEPT) {
                changes.removeFirst();
            }
            plottable &= change.path().equals(first.get().path());
            if (plottable && change.after() != null) {
                JsonNode value = JsonViewModel.parse(change.after());
                if (value.isNumber() && Double.isFinite(value.asDouble())) {
                    plot.add(new Point(change.at().epochMillis(), value.asDouble()));
                }
            }
        }
        if (plot.size() > 4 * PLOT_COLUMNS) {
            plot = thinned(plot);
        }
    }

    synchronized Found found() {
        return new Found(count, first, List.copyOf(changes), plottable ? List.copyOf(plot) : List.of());
    }

    /** Keeps the lowest, the highest and the last point of each column, since a spike is often the bug. */
    private static List<Point> thinned(List<Point> points) {
        long start = points.get(0).epochMillis();
        long width = Math.abs(points.get(points.size() - 1).epochMillis() - start) / PLOT_COLUMNS + 1;
        Map<Long, List<Point>> columns = points.stream()
                .collect(Collectors.groupingBy(
                        point -> (point.epochMillis() - start) / width, TreeMap::new, Collectors.toList()));
        List<Point> kept = new ArrayList<>();
        for (List<Point> column : columns.values()) {
            Comparator<Point> byValue = Comparator.comparingDouble(Point::value);
            Stream.of(Collections.min(column, byValue), Collections.max(column, byValue), column.get(column.size() - 1))
                    .distinct()
                    .sorted(Comparator.comparingLong(Point::epochMillis))
                    .forEach(kept::add);
        }
        return kept;
    }
}
