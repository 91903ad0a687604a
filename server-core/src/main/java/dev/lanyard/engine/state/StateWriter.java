package dev.lanyard.engine.state;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import dev.lanyard.engine.json.PlainData;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes objects as JSON. One pass finds those that are met twice; only if there are any, a second one numbers them.
 * It never refuses a value: what it cannot carry is a {@link Written.Flaw}, and the rest is written all the same.
 */
final class StateWriter {
    private static final int MAX_NOTES = 5;

    /** An object that is met more than once. */
    private static final class Shared {
        int id;
        Written.@Nullable Root root;

        /** Kept only where a save may be involved. */
        String path = "";

        boolean inSeveralRoots;
    }

    private final Layouts layouts;
    private final Purpose purpose;
    private final StatePath trail;
    private final IdentityHashMap<Object, Shared> shared = new IdentityHashMap<>();
    private final Map<String, Written.Flaw> flaws = new LinkedHashMap<>();
    private final List<String> sharedWithSaves = new ArrayList<>();
    private final Set<Object> openRecords = Collections.newSetFromMap(new IdentityHashMap<>());

    /** The root in which each object was first met; null in the second pass. */
    private @Nullable IdentityHashMap<Object, Written.Root> seen = new IdentityHashMap<>();

    private Written.Root root = new Written.Root("", "", false);

    /** What the field that is being written starts as, if it now holds a collection with a comparator. */
    private @Nullable Object initial;

    private boolean inKey;
    private int lastId;

    private StateWriter(Layouts layouts, Purpose purpose, StatePath trail) {
        this.layouts = layouts;
        this.purpose = purpose;
        this.trail = trail;
    }

    static Written write(Layouts layouts, List<Written.Root> roots, Purpose purpose) {
        return StatePath.walk(trail -> {
            StateWriter writer = new StateWriter(layouts, purpose, trail);
            List<Json> values = writer.pass(roots);
            if (!writer.shared.isEmpty()) {
                writer.seen = null;
                values.clear();
                values = writer.pass(roots);
            }
            return new Written(values, List.copyOf(writer.flaws.values()), writer.sharedWithSaves);
        });
    }

    /** One value inside the state, for people. */
    static Json display(Layouts layouts, @Nullable Object value, Layout layout) {
        return StatePath.walk(trail -> {
            StateWriter writer = new StateWriter(layouts, Purpose.DISPLAY, trail);
            Json json = writer.pass(value, layout);
            writer.seen = null;
            return writer.shared.isEmpty() ? json : writer.pass(value, layout);
        });
    }

    private Json pass(@Nullable Object value, Layout layout) {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = Json.FACTORY.createGenerator(text)) {
            write(value, layout, out.setHighestNonEscapedChar(0));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return new Json(text.toString());
    }

    private List<Json> pass(List<Written.Root> roots) {
        List<Json> values = new ArrayList<>();
        TextBuffer text = new TextBuffer(purpose.maxChars, purpose != Purpose.SAVE);
        try {
            JsonGenerator out = Json.FACTORY.createGenerator(text).setRootValueSeparator(null);
            for (Written.Root next : roots) {
                root = next;
                trail.start(root.path());
                write(root.value(), layouts.of(root.value().getClass()), out);
                out.flush();
                values.add(new Json(text.take()));
            }
            out.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return values;
    }

    private void write(@Nullable Object value, Layout layout, JsonGenerator out) throws IOException {
        if (value == null) {
            out.writeNull();
        } else if (!layout.raw.isPrimitive() && !layout.raw.isInstance(value)) {
            leaveOut(value, layout, out);
        } else if (layout.kind == Layout.Kind.SCALAR) {
            Scalars.write(value, out);
        } else if (layout.kind == Layout.Kind.ENUM) {
            out.writeString(((Enum<?>) value).name());
        } else if (layout.kind == Layout.Kind.OBJECT) {
            writeObject(value, layout, out);
        } else {
            int id = isConstant(value) ? 0 : identify(value, out);
            if (id >= 0 && layout.kind == Layout.Kind.MAP) {
                writeMap((Map<?, ?>) value, layout, id, out);
            } else if (id >= 0) {
                writeSequence(value, layout, id, out);
            }
        }
    }

    private void leaveOut(Object value, Layout declared, JsonGenerator out) throws IOException {
        flaw(
                declared.name,
                true,
                "is a " + value.getClass().getName() + ", which cannot be stored as a " + declared.name
                        + ". Use a named class of the game.");
        out.writeNull();
    }

    /** Such a value is written wherever it stands, since nothing shows that it is one and the same. */
    private static boolean isConstant(Object value) {
        return value.getClass().isArray() ? Array.getLength(value) == 0 : PlainData.isConstantCollection(value);
    }

    /** The number to write the object with, 0 for none, or -1 if a reference has been written in its place. */
    private int identify(Object value, JsonGenerator out) throws IOException {
        if (inKey || (value instanceof Record && openRecords.contains(value))) {
            // A record cannot be made before its components, so one inside itself is written again.
            return 0;
        }
        int id = seen != null ? survey(value, seen) : number(value);
        if (id < 0) {
            out.writeStartObject();
            out.writeNumberField(Markers.REF, -id);
            out.writeEndObject();
        }
        return Math.max(id, -1);
    }

    @SuppressWarnings("ReferenceEquality")
    private int survey(Object value, Map<Object, Written.Root> firstRoots) {
        Written.Root first = firstRoots.put(value, root);
        if (first != null) {
            shared.computeIfAbsent(value, again -> new Shared()).inSeveralRoots |=
                    first != root && (first.saved() || root.saved());
            return -1;
        }
        if (purpose != Purpose.SAVE && firstRoots.size() % HeapGuard.OBJECTS_PER_LOOK == 0) {
            // The table takes up to this much for each object when it next grows.
            HeapGuard.require(firstRoots.size() * 32L);
        }
        return 0;
    }

    @SuppressWarnings("ReferenceEquality")
    private int number(Object value) {
        Shared known = shared.get(value);
        if (known == null) {
            return 0;
        }
        Written.Root first = known.root;
        if (first == null) {
            known.id = ++lastId;
            known.root = root;
            known.path = known.inSeveralRoots ? trail.toString() : "";
            return known.id;
        }
        if (first != root
                && (first.saved() || root.saved())
                && sharedWithSaves.size() < MAX_NOTES
                && canChange(value)) {
            sharedWithSaves.add(known.path + " and " + trail + " are one object.");
        }
        return -known.id;
    }

    private static boolean canChange(@Nullable Object value) {
        if (value == null || PlainData.isScalar(value.getClass())) {
            return false;
        } else if (value instanceof Record) {
            return PlainData.fieldsOf(value.getClass()).stream()
                    .anyMatch(field -> canChange(PlainData.read(field, value)));
        } else if (!isConstant(value)) {
            return true;
        }
        Collection<?> parts =
                value instanceof Map<?, ?> map ? map.values() : value instanceof Collection<?> all ? all : List.of();
        return parts.stream().anyMatch(StateWriter::canChange);
    }

    private void writeObject(Object value, Layout declared, JsonGenerator out) throws IOException {
        Layout.Member option = caseOf(value, declared);
        if (option == null) {
            leaveOut(value, declared, out);
            return;
        }
        Layout layout = option.layout();
        if (layout.kind == Layout.Kind.ENUM) {
            out.writeArray(new String[] {option.name(), ((Enum<?>) value).name()}, 0, 2);
            return;
        }
        int id = layout.flat && purpose == Purpose.DISPLAY ? 0 : identify(value, out);
        if (id < 0) {
            return;
        }
        out.writeStartObject();
        writeId(id, out);
        if (layout != declared || (id > 0 && purpose != Purpose.DISPLAY)) {
            out.writeStringField(Markers.TYPE, option.name());
        }
        for (String reason : layout.leftOut) {
            flaw(reason, true, "is not stored whole: " + reason);
        }
        writeFields(value, layout, out);
        out.writeEndObject();
    }

    private Layout.@Nullable Member caseOf(Object value, Layout declared) {
        Class<?> actual = value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
        for (Class<?> type = actual; type != null; type = type.getSuperclass()) {
            Layout.Member option = declared.casesByClass.get(type);
            if (option != null) {
                if (type != actual) {
                    flaw(
                            actual.getName(),
                            true,
                            "is a " + actual.getName() + ", and comes back as a plain " + option.name()
                                    + ". Make it a named class of the game.");
                }
                return option;
            }
        }
        return null;
    }

    private void writeFields(Object value, Layout layout, JsonGenerator out) throws IOException {
        boolean opens = value instanceof Record && !layout.flat && openRecords.add(value);
        for (Layout.Member field : layout.fields) {
            Object part = field.get(value);
            out.writeFieldName(field.name());
            trail.enter(field.name());
            if (field.layout().container != null) {
                initial = Container.comparatorOf(part) == null ? null : layout.initialValue(field);
            }
            write(part, field.layout(), out);
            trail.leave();
        }
        if (opens) {
            openRecords.remove(value);
        }
    }

    private void writeSequence(Object value, Layout layout, int id, JsonGenerator out) throws IOException {
        boolean wrapped = id > 0 || (value instanceof Collection && isMarked(value, layout, id));
        if (wrapped) {
            out.writeStartObject();
            writeId(id, out);
            if (value instanceof Collection) {
                writeContainer(value, layout, id, out);
            }
            if (id > 0 && purpose != Purpose.DISPLAY) {
                out.writeNumberField(
                        Markers.SIZE, value instanceof Collection<?> items ? items.size() : Array.getLength(value));
            }
            out.writeFieldName(Markers.ITEMS);
        }
        if (value instanceof byte[] bytes) {
            out.writeBinary(bytes);
        } else if (value instanceof char[] chars) {
            out.writeString(chars, 0, chars.length);
        } else if (value instanceof int[] numbers) {
            out.writeArray(numbers, 0, numbers.length);
        } else {
            writeItems(value, layout.items(), out);
        }
        if (wrapped) {
            out.writeEndObject();
        }
    }

    private void writeItems(Object value, Layout items, JsonGenerator out) throws IOException {
        out.writeStartArray();
        Iterator<?> all = value instanceof Collection<?> collection
                ? collection.iterator()
                : value instanceof Object[] array
                        ? Arrays.asList(array).iterator()
                        : IntStream.range(0, Array.getLength(value))
                                .mapToObj(i -> Array.get(value, i))
                                .iterator();
        for (int i = 0; all.hasNext(); i++) {
            trail.enter(i);
            write(all.next(), items, out);
            trail.leave();
        }
        out.writeEndArray();
    }

    private void writeMap(Map<?, ?> map, Layout layout, int id, JsonGenerator out) throws IOException {
        out.writeStartObject();
        writeId(id, out);
        writeContainer(map, layout, id, out);
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            String key = entry.getKey() == null ? Markers.NULL : Markers.escape(keyOf(entry.getKey(), layout.keys()));
            out.writeFieldName(key);
            trail.enter(key);
            write(entry.getValue(), layout.items(), out);
            trail.leave();
        }
        out.writeEndObject();
    }

    /** A record, such as a grid cell, is its own JSON. */
    private String keyOf(Object key, Layout layout) throws IOException {
        if (layout.kind != Layout.Kind.OBJECT) {
            return key instanceof Enum<?> constant ? constant.name() : key.toString();
        }
        boolean nested = inKey;
        inKey = true;
        StringWriter text = new StringWriter();
        try (JsonGenerator out = Json.FACTORY.createGenerator(text)) {
            write(key, layout, out);
        }
        inKey = nested;
        return text.toString();
    }

    private static void writeId(int id, JsonGenerator out) throws IOException {
        if (id > 0) {
            out.writeNumberField(Markers.ID, id);
        }
    }

    /** Whether the declared type alone would bring it back as another kind of collection. */
    private boolean isMarked(Object value, Layout layout, int id) {
        Container actual = containerOf(value);
        Container usual = requireNonNull(layout.container);
        return purpose != Purpose.DISPLAY
                && (Container.comparatorOf(value) != null
                        || (actual != usual && (id > 0 || !actual.isList() || !usual.isList())));
    }

    private Container containerOf(Object value) {
        return purpose == Purpose.CHECKPOINT
                ? Container.of(value)
                : Container.of(value).ordered();
    }

    private void writeContainer(Object value, Layout layout, int id, JsonGenerator out) throws IOException {
        if (!isMarked(value, layout, id)) {
            return;
        }
        out.writeStringField(Markers.AS, containerOf(value).label());
        Comparator<?> order = Container.comparatorOf(value);
        if (order != null) {
            boolean reverse = order.equals(Comparator.reverseOrder());
            out.writeStringField(Markers.ORDER, reverse ? Markers.REVERSE : Markers.OWN);
            Comparator<?> first = Container.comparatorOf(initial);
            if (!reverse && (first == null || first.getClass() != order.getClass())) {
                flaw(
                        layout.name,
                        false,
                        "has a comparator, which cannot be stored. Give it to the field's initial value,"
                                + " or make the keys Comparable.");
            }
        }
        initial = null;
    }

    private void flaw(String topic, boolean empties, String problem) {
        if (flaws.size() < MAX_NOTES) {
            flaws.computeIfAbsent(topic, first -> new Written.Flaw(trail + " " + problem, empties));
        }
    }
}
