package dev.lanyard.engine.views;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds which items of a list have become which of the next version, in time that grows with their length alone. */
final class ListDiff {
    /** At this place in the new list, so many old items go, and so many new ones come in. */
    record Splice(int index, int removed, int inserted) {}

    /** Each after the one before. */
    final List<Splice> splices = new ArrayList<>();

    /** For each new item, the index of the old one that it takes the place of; -1 if it was inserted. */
    final int[] origins;

    private int cost;

    private ListDiff(int length) {
        origins = new int[length];
    }

    /** Items are given as what identifies them: an id if they have one, or else their whole value. */
    static ListDiff of(List<?> before, List<?> after) {
        ListDiff inPlace = inPlace(before, after);
        if (inPlace.cost <= 1) {
            return inPlace;
        }
        // A grid of a few repeated values only seems to have shifted.
        ListDiff shifted = shifted(before, after);
        return shifted.cost < inPlace.cost ? shifted : inPlace;
    }

    private static ListDiff inPlace(List<?> before, List<?> after) {
        ListDiff result = new ListDiff(after.size());
        int shared = Math.min(before.size(), after.size());
        for (int i = 0; i < shared; i++) {
            result.pair(i, i, Objects.equals(before.get(i), after.get(i)));
        }
        result.splice(shared, before.size() - shared, after.size() - shared);
        return result;
    }

    private static ListDiff shifted(List<?> before, List<?> after) {
        ListDiff result = new ListDiff(after.size());
        Places oldPlaces = new Places(before);
        Places newPlaces = new Places(after);
        int old = 0;
        int next = 0;
        while (old < before.size() && next < after.size()) {
            boolean same = Objects.equals(before.get(old), after.get(next));
            int ifRemoved = same ? Places.NEVER : oldPlaces.distance(after.get(next), old);
            int ifInserted = same ? Places.NEVER : newPlaces.distance(before.get(old), next);
            if (ifRemoved == Places.NEVER && ifInserted == Places.NEVER) {
                result.pair(old++, next++, same);
            } else if (ifRemoved <= ifInserted) {
                result.splice(next, 1, 0);
                old++;
            } else {
                result.splice(next++, 0, 1);
            }
        }
        result.splice(next, before.size() - old, after.size() - next);
        return result;
    }

    private void pair(int old, int next, boolean same) {
        origins[next] = old;
        cost += same ? 0 : 1;
    }

    private void splice(int index, int removed, int inserted) {
        if (removed + inserted == 0) {
            return;
        }
        Arrays.fill(origins, index, index + inserted, -1);
        cost += inserted;
        Splice last = splices.isEmpty() ? null : splices.get(splices.size() - 1);
        if (last != null && last.index() + last.inserted() == index) {
            splices.set(
                    splices.size() - 1, new Splice(last.index(), last.removed() + removed, last.inserted() + inserted));
        } else {
            splices.add(new Splice(index, removed, inserted));
            cost += inserted == 0 ? 1 : 0;
        }
    }

    /** Where each value occurs in a list that is read from front to back. */
    private static final class Places {
        static final int NEVER = Integer.MAX_VALUE;

        private final Map<@Nullable Object, Integer> first;
        private final int[] following;

        Places(List<?> items) {
            first = new HashMap<>(2 * items.size());
            following = new int[items.size()];
            for (int i = items.size() - 1; i >= 0; i--) {
                following[i] = Objects.requireNonNullElse(first.put(items.get(i), i), NEVER);
            }
        }

        int distance(@Nullable Object value, int from) {
            int at = first.getOrDefault(value, NEVER);
            while (at < from) {
                at = following[at];
            }
            first.replace(value, at);
            return at == NEVER ? NEVER : at - from;
        }
    }
}
