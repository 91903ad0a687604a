package dev.lanyard.engine.state;

import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A collection or a map that has been read, and the items to put into it.
 *
 * @param values null for a collection
 * @param keepsCount whether two items that have become equal are a loss
 * @param keepsOrder whether another order is a loss
 */
record Filling(
        Object container,
        List<@Nullable Object> items,
        @Nullable List<@Nullable Object> values,
        boolean keepsCount,
        boolean keepsOrder) {

    /** Fills it, again if need be, and says why it does not hold what was stored. */
    @SuppressWarnings({"unchecked", "ReferenceEquality"})
    Optional<String> fill() {
        Collection<@Nullable Object> held;
        try {
            if (values == null) {
                held = (Collection<@Nullable Object>) container;
                held.clear();
                items.forEach(held::add);
            } else {
                Map<@Nullable Object, @Nullable Object> map = (Map<@Nullable Object, @Nullable Object>) container;
                map.clear();
                for (int i = 0; i < items.size(); i++) {
                    map.put(items.get(i), values.get(i));
                }
                held = map.keySet();
            }
        } catch (RuntimeException e) {
            return Optional.of("a " + name() + " cannot hold what was stored (" + e + ")");
        }
        if (keepsCount && held.size() != items.size()) {
            return Optional.of(
                    "a " + name() + " would keep " + held.size() + " of the " + items.size() + " stored items");
        }
        Iterator<@Nullable Object> stored = items.iterator();
        return keepsOrder && !held.stream().allMatch(item -> item == stored.next())
                ? Optional.of("a " + name() + " would put the stored items in another order")
                : Optional.empty();
    }

    private String name() {
        return container.getClass().getSimpleName();
    }
}
