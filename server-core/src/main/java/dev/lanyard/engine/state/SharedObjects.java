package dev.lanyard.engine.state;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The numbered objects of one reading, and what they have been read as. */
final class SharedObjects {
    private record Read(Object value, Layout layout) {}

    final Map<Integer, JsonCursor.Start> starts = new HashMap<>();

    /** An edit can give two places types that no one object fits. Then each has its own. */
    private final Map<Integer, List<Read>> read = new HashMap<>();

    /** Null unless it has been read as something that fits here. */
    @Nullable
    Object find(int id, Layout wanted) {
        for (Read each : id == 0 ? List.<Read>of() : read.getOrDefault(id, List.of())) {
            if (wanted.raw.isInstance(each.value()) && wanted.accepts(each.layout())) {
                return each.value();
            }
        }
        return null;
    }

    void add(int id, Object value, Layout layout) {
        if (id != 0) {
            read.computeIfAbsent(id, first -> new ArrayList<>(1)).add(new Read(value, layout));
        }
    }

    /** It turned out not to fit, so no other place may take it for whole. */
    @SuppressWarnings("ReferenceEquality")
    void remove(int id, Object value) {
        if (id != 0) {
            requireNonNull(read.get(id)).removeIf(each -> each.value() == value);
        }
    }
}
