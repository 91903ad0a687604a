package dev.lanyard.engine.state;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Writes, reads and copies the state of one build of a game. Any thread may use it. */
public final class StateCodec {
    private final Layouts layouts;
    private final Map<Class<?>, Shape> shapes = new ConcurrentHashMap<>();
    private final Map<Class<?>, Map<Optional<Shape>, Mapping>> mappings = new ConcurrentHashMap<>();

    /** {@code classes} are the game's, among which it finds the subclasses that a field can hold. */
    public StateCodec(List<Class<?>> classes) {
        layouts = new Layouts(classes);
    }

    /**
     * Checks a class, and does the slow part of its first use.
     *
     * @throws IllegalArgumentException if it is not plain data, with the field and what to write instead
     */
    public void check(Class<?> type) {
        layouts.of(type);
    }

    public Shape shapeOf(Class<?> type) {
        return shapes.computeIfAbsent(type, first -> Shape.of(layouts.of(type)));
    }

    /**
     * Writes objects together.
     *
     * @throws TooLargeException if there is no room for that, unless it is a save
     */
    public Written write(List<Written.Root> roots, Purpose purpose) {
        return StateWriter.write(layouts, roots, purpose);
    }

    /** Follows a path of the State page through live objects. */
    public ValuesAtPath valuesAt(String path) {
        return new ValuesAtPath(layouts, path);
    }

    /** Writes one object by itself, whatever its size. */
    public Written write(Object value) {
        return write(List.of(new Written.Root(value.getClass().getSimpleName(), value, false)), Purpose.SAVE);
    }

    /**
     * Reads what another build may have written. A root without a shape is a save from before shapes were stored.
     *
     * @throws IllegalArgumentException if the JSON is damaged
     * @throws TooLargeException if there is no room for it, unless it is one save
     */
    public Loaded load(List<Loaded.Root> roots) {
        boolean guarded = roots.size() != 1 || !roots.get(0).saved();
        return read(roots, root -> new Source(root.shape(), root.shape() == null, root.shape() != null), guarded);
    }

    /**
     * Reads what a checkpoint or a recorded event holds. Fields that today's classes lack are passed over.
     *
     * @param hasMarkers false for recordings of format 3
     * @throws IllegalArgumentException if it does not fit
     */
    public Loaded restore(List<Loaded.Root> roots, boolean hasMarkers) {
        return read(
                        roots,
                        root -> new Source(hasMarkers ? shapeOf(requireNonNull(root.type())) : null, false, false),
                        false)
                .whole();
    }

    /** As {@link #restore}, for one object. */
    public <T> T restore(Json json, Class<T> type, boolean hasMarkers) {
        return type.cast(restore(List.of(new Loaded.Root(type.getSimpleName(), json, type, null, false)), hasMarkers)
                .value());
    }

    /** As {@link #restore}, into an object that exists and is no record. What refers to the root refers to that object. */
    public void restoreInto(Object target, Json json) {
        Class<?> type = target.getClass();
        Shape shape = shapeOf(type);
        Loaded.Root root = new Loaded.Root(type.getSimpleName(), json, type, shape, true);
        var unused = StateReader.read(
                        List.of(new StateReader.Input(root, new Source(shape, false, false), mapping(type, shape))),
                        false,
                        target)
                .whole();
    }

    /** Reads a row of a data table, as people write it. The paths of its losses start with the component. */
    public Loaded readRow(Json json, Class<?> type) {
        return read(
                List.of(new Loaded.Root("", json, type, null, false)), root -> new Source(null, true, false), false);
    }

    private Loaded read(List<Loaded.Root> roots, Function<Loaded.Root, Source> sourceOf, boolean guarded) {
        List<StateReader.Input> inputs = new ArrayList<>();
        for (Loaded.Root root : roots) {
            Source source = sourceOf.apply(root);
            Class<?> type = root.type();
            inputs.add(new StateReader.Input(root, source, type == null ? null : mapping(type, source.shape())));
        }
        return StateReader.read(inputs, guarded, null);
    }

    private Mapping mapping(Class<?> type, @Nullable Shape stored) {
        return mappings.computeIfAbsent(type, first -> new ConcurrentHashMap<>())
                .computeIfAbsent(Optional.ofNullable(stored), first -> new Mapping(layouts.of(type), stored));
    }

    /**
     * A copy that shares nothing which can change with the original.
     *
     * @throws IllegalArgumentException if it would not be the same
     */
    @SuppressWarnings("unchecked")
    public <T> T copy(T value) {
        if (layouts.of(value.getClass()).flat) {
            return value;
        }
        return (T) restore(write(value).flawless().value(), value.getClass(), true);
    }
}
