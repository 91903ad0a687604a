package dev.lanyard.engine.state;

import com.fasterxml.jackson.databind.JsonNode;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The values at one path of the State page, in which {@code *} is any one step. It is asked after every method of a
 * replay, so it reads only what the path names, and writes nothing down until that has changed. The caller takes the
 * steps down to each state object. It is for one thread.
 */
public final class ValuesAtPath {
    /** What {@link #enter} returns for a step that is not on the path. */
    public static final int ELSEWHERE = -1;

    /** Past these, a value may well contain itself, and is compared as JSON. */
    private static final int MAX_PARTS = 20_000;

    private static final int MAX_DEPTH = 40;
    private static final Object END = new Object();

    private final Layouts layouts;
    private final String path;
    private final List<Object> steps = new ArrayList<>();

    /** The steps and scalars of all that has been found, in order. */
    private List<@Nullable Object> parts = new ArrayList<>();

    private List<@Nullable Object> partsBefore = new ArrayList<>();

    /** Null while values are only being compared. */
    private @Nullable Map<String, String> written;

    ValuesAtPath(Layouts layouts, String path) {
        this.layouts = layouts;
        this.path = path;
    }

    /** Whether the walk finds anything else than it did the last time. */
    public boolean hasChanged(Runnable walk) {
        List<@Nullable Object> free = partsBefore;
        partsBefore = parts;
        parts = free;
        parts.clear();
        walk.run();
        return !parts.equals(partsBefore);
    }

    /** The JSON of what the walk finds, by its paths. */
    public Map<String, String> write(Runnable walk) {
        Map<String, String> values = new LinkedHashMap<>();
        written = values;
        walk.run();
        written = null;
        return values;
    }

    /** Whether the path has no step from this offset on. */
    public boolean endsAt(int at) {
        return at >= path.length();
    }

    /**
     * Takes a step from an offset in the path, and returns the next offset. Unless that is {@link #ELSEWHERE}, call
     * {@link #leave} afterwards. Past the path's end, every step is on it.
     */
    public int enter(int at, Object step) {
        int next = endsAt(at) ? at : isAny(at) ? at + 2 : afterStep(at, step);
        if (next != ELSEWHERE) {
            steps.add(step);
        }
        return next;
    }

    public void leave() {
        steps.remove(steps.size() - 1);
    }

    private boolean isAny(int at) {
        return path.charAt(at) == '*' && after(at, "*") != ELSEWHERE;
    }

    /** An index or an id is ruled out by its last digit where it can be, since making its text takes longer than the rest. */
    private int afterStep(int at, Object step) {
        if (step instanceof Integer || step instanceof Long) {
            int slash = path.indexOf('/', at);
            if (path.charAt((slash > at ? slash : path.length()) - 1)
                    != '0' + Math.abs(((Number) step).longValue() % 10)) {
                return ELSEWHERE;
            }
        }
        return after(at, step.toString());
    }

    /** By the whole name, since a map's key may have a slash. */
    private int after(int at, String name) {
        int end = at + name.length();
        return path.startsWith(name, at) && (end == path.length() || path.charAt(end) == '/') ? end + 1 : ELSEWHERE;
    }

    /** Looks in a state object, a scalar or an array that is one step on. */
    public void visit(int at, String name, Object value) {
        int next = enter(at, name);
        if (next != ELSEWHERE) {
            walk(next, value, layouts.of(value.getClass()));
            leave();
        }
    }

    /** Looks in a part of a {@link WorldTree} that is one step on. */
    public void visit(int at, String name, JsonNode node) {
        int next = enter(at, name);
        if (next == ELSEWHERE) {
            return;
        }
        if (endsAt(next)) {
            if (written != null) {
                written.put(here(), node.toString());
            } else {
                parts.addAll(steps);
                parts.add(node);
            }
        } else if (node.isArray()) {
            for (int i = 0; i < node.size(); i++) {
                visit(next, String.valueOf(i), node.get(i));
            }
        } else {
            node.properties().forEach(field -> visit(next, field.getKey(), field.getValue()));
        }
        leave();
    }

    private void walk(int at, @Nullable Object value, Layout layout) {
        if (endsAt(at)) {
            found(value, layout);
        } else if (value == null || !layout.raw.isInstance(value)) {
            return;
        } else if (layout.kind == Layout.Kind.OBJECT) {
            for (Layout.Member field : fieldsOf(value, layout)) {
                int next = enter(at, field.name());
                if (next != ELSEWHERE) {
                    walk(next, field.get(value), field.layout());
                    leave();
                }
            }
        } else if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) -> step(at, stepOf(key, layout.keys()), item, layout.items()));
        } else if (value instanceof Collection<?> items) {
            int index = 0;
            for (Object item : items) {
                step(at, index++, item, layout.items());
            }
        } else if (layout.kind == Layout.Kind.ARRAY) {
            for (int i = 0; i < Array.getLength(value); i++) {
                step(at, i, Array.get(value, i), layout.items());
            }
        }
    }

    private void step(int at, Object step, @Nullable Object value, Layout layout) {
        int next = enter(at, step);
        if (next != ELSEWHERE) {
            walk(next, value, layout);
            leave();
        }
    }

    private Object stepOf(@Nullable Object key, Layout layout) {
        if (key == null) {
            return Markers.NULL;
        } else if (layout.kind == Layout.Kind.OBJECT) {
            return StateWriter.display(layouts, key, layout).text();
        }
        return key instanceof Enum<?> constant
                ? constant.name()
                : key instanceof String text ? Markers.escape(text) : key;
    }

    private static List<Layout.Member> fieldsOf(Object value, Layout declared) {
        for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
            Layout.Member option = declared.casesByClass.get(type);
            if (option != null) {
                return option.layout().fields;
            }
        }
        return List.of();
    }

    private void found(@Nullable Object value, Layout layout) {
        if (written != null) {
            written.put(here(), StateWriter.display(layouts, value, layout).text());
            return;
        }
        for (int i = 0; i < steps.size(); i++) {
            parts.add(steps.get(i));
        }
        int start = parts.size();
        if (!flatten(value, layout, 0, start + MAX_PARTS)) {
            parts.subList(start, parts.size()).clear();
            parts.add(StateWriter.display(layouts, value, layout));
        }
    }

    /** Says whether the value was small enough. */
    private boolean flatten(@Nullable Object value, Layout layout, int depth, int limit) {
        if (value == null || layout.flat || layout.kind == Layout.Kind.SCALAR || value instanceof Enum<?>) {
            parts.add(value);
            return true;
        } else if (depth > MAX_DEPTH || parts.size() > limit || !layout.raw.isInstance(value)) {
            return false;
        }
        parts.add(value.getClass());
        boolean small = true;
        if (layout.kind == Layout.Kind.OBJECT) {
            for (Layout.Member field : fieldsOf(value, layout)) {
                small = small && flatten(field.get(value), field.layout(), depth + 1, limit);
            }
        } else if (value instanceof Map<?, ?> map) {
            for (Map.Entry<?, ?> entry : map.entrySet()) {
                small = small
                        && flatten(entry.getKey(), layout.keys(), depth + 1, limit)
                        && flatten(entry.getValue(), layout.items(), depth + 1, limit);
            }
        } else if (value instanceof Collection<?> items) {
            for (Object item : items) {
                small = small && flatten(item, layout.items(), depth + 1, limit);
            }
        } else {
            for (int i = 0; small && i < Array.getLength(value); i++) {
                small = flatten(Array.get(value, i), layout.items(), depth + 1, limit);
            }
        }
        parts.add(END);
        return small;
    }

    private String here() {
        return steps.stream().map(String::valueOf).collect(Collectors.joining("/"));
    }
}
