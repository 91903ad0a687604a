package dev.lanyard.engine.state;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.lanyard.engine.json.PlainData;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads what a {@link StateWriter} wrote, into classes that may have been edited since. */
final class StateReader {
    /** In place of a value that does not fit. It takes its collection with it, up to the nearest field. */
    private static final Object MISFIT = new Object();

    /** In place of a constant or a case that is gone. Its collection goes on without it. */
    private static final Object GONE = new Object();

    /** One root: its JSON, where that comes from, and unless it is only passed over, what it is read as. */
    record Input(Loaded.Root root, Source source, @Nullable Mapping mapping) {}

    private final StatePath trail;
    private final Losses losses;
    private final SharedObjects shared = new SharedObjects();
    private final Set<List<Object>> following = new HashSet<>();

    /** Sets and maps whose hashes or order may depend on objects that were not complete when they were filled. */
    private final List<Runnable> lateFillings = new ArrayList<>();

    private Source source = new Source(null, false, false);
    private @Nullable Object firstRoot;
    private boolean guarded;
    private boolean leftovers;
    private int references;
    private int made;

    private StateReader(StatePath trail) {
        this.trail = trail;
        losses = new Losses(trail);
    }

    /**
     * Reads the roots in the order in which they were written.
     *
     * @param guarded whether to stay within the {@link HeapGuard}
     * @param into the object to fill as the first root, in place of a new one
     * @throws IllegalArgumentException if the JSON is damaged
     */
    static Loaded read(List<Input> inputs, boolean guarded, @Nullable Object into) {
        return StatePath.walk(trail -> {
            StateReader reader = new StateReader(trail);
            reader.guarded = guarded;
            reader.firstRoot = into;
            List<@Nullable Object> values = new ArrayList<>();
            inputs.forEach(input -> values.add(reader.root(input)));
            reader.lateFillings.forEach(Runnable::run);
            return new Loaded(values, reader.losses.all(), reader.losses.migrated, reader.leftovers);
        });
    }

    private @Nullable Object root(Input input) {
        source = input.source();
        losses.saved = input.root().saved();
        trail.start(input.root().path());
        try (JsonCursor at = open(new JsonCursor.Start(input.root().json().text(), 0))) {
            Mapping mapping = input.mapping();
            if (mapping == null) {
                at.skip();
                return null;
            }
            Object value =
                    at.in.currentToken() == JsonToken.VALUE_NULL ? misfit(at, mapping) : value(at, mapping, null);
            if (at.in.nextToken() != null) {
                throw new IllegalArgumentException(trail + " has more after its end.");
            }
            return isValue(value) ? value : null;
        } catch (IOException e) {
            String why = e instanceof JsonProcessingException json ? json.getOriginalMessage() : e.toString();
            throw new IllegalArgumentException(trail + " is damaged: " + why + ".", e);
        }
    }

    private JsonCursor open(JsonCursor.Start start) throws IOException {
        return new JsonCursor(start, source.hasMarkers(), shared.starts);
    }

    @SuppressWarnings("ReferenceEquality")
    private static boolean isValue(@Nullable Object read) {
        return read != MISFIT && read != GONE;
    }

    /** Reads the value that the cursor is at. {@code initial} is what its field holds in a new object. */
    private @Nullable Object value(JsonCursor at, Mapping mapping, @Nullable Object initial) throws IOException {
        Layout layout = mapping.layout;
        JsonToken token = at.in.currentToken();
        if (token == JsonToken.VALUE_NULL) {
            return !layout.raw.isPrimitive() ? null : source.loose() ? layout.zero() : misfit(at, mapping);
        } else if (token.isScalarValue()) {
            return scalar(at, mapping, initial);
        } else if (guarded && ++made % HeapGuard.OBJECTS_PER_LOOK == 0) {
            HeapGuard.require(Math.max(HeapGuard.SMALL_BYTES, 8L * made));
        }
        if (layout.kind == Layout.Kind.SCALAR || layout.kind == Layout.Kind.ENUM) {
            return misfit(at, mapping);
        }
        int depth = at.depth();
        JsonCursor.Head head =
                token == JsonToken.START_ARRAY ? JsonCursor.Head.NONE : at.head(layout.kind == Layout.Kind.MAP);
        Object value = head.ref() != 0 ? follow(head.ref(), mapping, initial) : shared.find(head.id(), layout);
        if (value == null) {
            value = structure(at, token == JsonToken.START_ARRAY || head.wrapsItems(), head, mapping, initial);
        }
        at.leave(depth);
        return value;
    }

    private Object structure(
            JsonCursor at, boolean isList, JsonCursor.Head head, Mapping mapping, @Nullable Object initial)
            throws IOException {
        Layout.Kind kind = mapping.layout.kind;
        if (isList && (kind == Layout.Kind.ARRAY || kind == Layout.Kind.COLLECTION)) {
            return sequence(at, head, mapping, initial);
        } else if (!isList && kind == Layout.Kind.MAP) {
            return map(at, head, mapping, initial);
        } else if (!isList && kind == Layout.Kind.OBJECT) {
            return object(at, head, mapping);
        } else if (kind == Layout.Kind.OBJECT
                && !isStoredAsList(mapping)
                && at.in.nextToken() == JsonToken.VALUE_STRING) {
            // An enum that is a case of a sealed type: its name, and then the constant.
            Mapping.Target option = option(mapping, at.in.getText());
            if (option == null) {
                return GONE;
            } else if (option.mapping().layout.kind == Layout.Kind.ENUM
                    && at.in.nextToken() == JsonToken.VALUE_STRING) {
                return constant(option.mapping(), at.in.getText());
            }
        }
        return misfit(isList ? "a list" : "an object", mapping);
    }

    private static boolean isStoredAsList(Mapping mapping) {
        return mapping.stored != null ? mapping.stored.items() != null : !mapping.layout.isAbstract();
    }

    /** The object with this number. If its first place was dropped or has another type, it is read here. */
    private Object follow(int id, Mapping mapping, @Nullable Object initial) throws IOException {
        references++;
        Object known = shared.find(id, mapping.layout);
        if (known != null) {
            return known;
        }
        JsonCursor.Start start = shared.starts.get(id);
        List<Object> key = List.of(id, mapping.layout);
        if (start == null || !following.add(key)) {
            throw new IllegalArgumentException(trail + " refers to an object that is not there.");
        }
        try (JsonCursor there = open(start)) {
            return requireNonNull(value(there, mapping, initial));
        } finally {
            following.remove(key);
        }
    }

    private @Nullable Object scalar(JsonCursor at, Mapping mapping, @Nullable Object initial) throws IOException {
        Layout layout = mapping.layout;
        JsonToken token = at.in.currentToken();
        if (layout.raw == int.class
                && token == JsonToken.VALUE_NUMBER_INT
                && at.in.getNumberType() == JsonParser.NumberType.INT) {
            return at.in.getIntValue();
        } else if (token == JsonToken.VALUE_STRING
                && (layout.kind == Layout.Kind.ARRAY || layout.kind == Layout.Kind.COLLECTION)) {
            return sequence(at, JsonCursor.Head.NONE, mapping, initial);
        }
        Object value = scalar(token, at.in.getText(), mapping);
        return value != null ? value : misfit(at, mapping);
    }

    /** Null if it does not fit. */
    private @Nullable Object scalar(JsonToken token, String text, Mapping mapping) {
        Layout layout = mapping.layout;
        String stored = storedName(mapping);
        if (layout.kind == Layout.Kind.SCALAR) {
            Object value = Scalars.read(layout.raw, token, text, stored);
            return value != null || !source.loose() ? value : Scalars.readLoosely(layout.raw, token, text);
        } else if (token != JsonToken.VALUE_STRING || !Scalars.isText(stored)) {
            return null;
        }
        Mapping.Target option = layout.kind == Layout.Kind.OBJECT ? mapping.option(null) : null;
        Mapping constants = option == null ? mapping : option.mapping();
        return constants.layout.kind == Layout.Kind.ENUM ? constant(constants, text) : null;
    }

    /** Null only if nothing at all is known of the source; a part of it that an edit has obscured is no known type. */
    private @Nullable String storedName(Mapping mapping) {
        return source.shape() == null ? null : Objects.requireNonNullElse(mapping.storedName(), "");
    }

    private Object constant(Mapping mapping, String name) {
        Mapping.Target target = mapping.member(name);
        if (target == null) {
            losses.noChoice(mapping, name);
            return GONE;
        }
        losses.noteRename(target.renamed());
        return mapping.layout.constants.get(target.member().index());
    }

    private Mapping.@Nullable Target option(Mapping declared, @Nullable String name) {
        Mapping.Target option = declared.option(name);
        if (option == null) {
            losses.noChoice(declared, name != null ? name : Objects.toString(declared.storedName(), "(none is named)"));
        } else {
            losses.noteRename(option.renamed());
        }
        return option;
    }

    private Object object(JsonCursor at, JsonCursor.Head head, Mapping declared) throws IOException {
        Mapping.Target option = option(declared, head.type());
        if (option == null) {
            return GONE;
        }
        Mapping mapping = option.mapping();
        Layout layout = mapping.layout;
        if (layout.kind != Layout.Kind.OBJECT) {
            return misfit("an object", mapping);
        }
        Object instance = firstRoot != null || layout.raw.isRecord() ? firstRoot : create(layout, new Object[0]);
        firstRoot = null;
        if (instance != null && !isValue(instance)) {
            return instance;
        } else if (instance != null) {
            shared.add(head.id(), instance, layout);
        }
        @Nullable Object[] parts = new Object[layout.fields.size()];
        Arrays.fill(parts, GONE);
        for (; at.in.currentToken() == JsonToken.FIELD_NAME; at.in.nextToken()) {
            field(at, mapping, instance, parts);
        }
        return instance != null ? instance : record(head, layout, parts);
    }

    /** Reads one field into the parts, and into the instance if it is not a record's. */
    private void field(JsonCursor at, Mapping owner, @Nullable Object instance, @Nullable Object[] parts)
            throws IOException {
        String name = at.in.currentName();
        at.in.nextToken();
        trail.enter(name);
        Mapping.Target target = owner.member(name);
        boolean taken = target == null || isValue(parts[target.member().index()]);
        boolean leftover = source.shape() == null ? taken : owner.stored != null && !owner.declared(name);
        leftovers |= leftover;
        if (target == null || (taken && (leftover || target.renamed()))) {
            String value = at.skip();
            if (!leftover) {
                losses.noField(owner, name, value);
            }
        } else {
            Layout.Member field = target.member();
            Losses.Place outer = losses.place;
            boolean optional = losses.optional;
            losses.place = target.place();
            losses.optional |= leftover;
            losses.noteRename(target.renamed());
            Object value = value(
                    at,
                    target.mapping(),
                    instance == null || field.layout().container == null ? null : field.get(instance));
            losses.place = outer;
            losses.optional = optional;
            parts[field.index()] = value;
            if (instance != null && isValue(value)) {
                field.set(instance, value);
            }
        }
        trail.leave();
    }

    private Object record(JsonCursor.Head head, Layout layout, @Nullable Object[] stored) {
        @Nullable Object[] parts = stored.clone();
        for (Layout.Member field : layout.fields) {
            Object part = parts[field.index()];
            if (!isValue(part) || (part == null && source.loose())) {
                parts[field.index()] = layout.zeroOf(field);
            }
        }
        Object record = create(layout, parts);
        if (isValue(record)) {
            shared.add(head.id(), record, layout);
            for (Layout.Member field : source.edited() ? layout.fields : List.<Layout.Member>of()) {
                checkUnchanged(layout, field, stored[field.index()], field.get(record));
            }
        }
        return record;
    }

    /** A record's constructor can change what it is given, as by clamping it. */
    private void checkUnchanged(Layout layout, Layout.Member field, @Nullable Object stored, @Nullable Object now) {
        if (stored != null && PlainData.isScalar(stored.getClass()) && !stored.equals(now)) {
            Losses.Place outer = losses.place;
            losses.place = new Losses.Place(layout, field.name(), field.name());
            losses.misfit(
                    layout.name + "'s constructor changes " + field.name() + " from "
                            + StatePath.clip(stored.toString()) + " to " + StatePath.clip(String.valueOf(now)),
                    false);
            losses.place = outer;
        }
    }

    private Object create(Layout layout, @Nullable Object[] parts) {
        try {
            return layout.create(parts);
        } catch (IllegalArgumentException e) {
            losses.misfit(String.valueOf(e.getMessage()), false);
            return MISFIT;
        }
    }

    private Object sequence(JsonCursor at, JsonCursor.Head head, Mapping mapping, @Nullable Object initial)
            throws IOException {
        Layout layout = mapping.layout;
        if (at.in.currentToken() != JsonToken.START_ARRAY) {
            return packed(at, head, mapping, initial);
        }
        Object early = layout.kind == Layout.Kind.COLLECTION
                ? container(head, layout, initial)
                : head.size() < 0 ? null : newArray(layout, head.size());
        if (early != null) {
            shared.add(head.id(), early, layout);
        }
        int before = references;
        boolean fits = true;
        List<@Nullable Object> items = new ArrayList<>();
        for (int i = 0; at.in.nextToken() != JsonToken.END_ARRAY; i++) {
            trail.enter(i);
            Object item = value(at, mapping.items(), null);
            trail.leave();
            fits &= !MISFIT.equals(item);
            if (isValue(item) || layout.kind == Layout.Kind.ARRAY) {
                add(items, isValue(item) ? item : null);
            }
        }
        if (layout.kind == Layout.Kind.COLLECTION) {
            return fill(requireNonNull(early), items, null, head, mapping, fits, references != before);
        } else if (!fits) {
            return early == null ? MISFIT : withdraw(head, early);
        }
        Object array = early != null && head.size() == items.size() ? early : newArray(layout, items.size());
        for (int i = 0; i < items.size(); i++) {
            Array.set(array, i, items.get(i));
        }
        return array;
    }

    private void add(List<@Nullable Object> items, @Nullable Object item) {
        if (guarded && (items.size() + 1) % HeapGuard.OBJECTS_PER_LOOK == 0) {
            // For the list's growth, and for the set or the map that is made of it.
            HeapGuard.require(items.size() * 64L);
        }
        items.add(item);
    }

    private static Object newArray(Layout layout, int size) {
        return Array.newInstance(layout.items().raw, size);
    }

    /** A {@code byte[]} or a {@code char[]}, which is one string. */
    private Object packed(JsonCursor at, JsonCursor.Head head, Mapping mapping, @Nullable Object initial)
            throws IOException {
        Layout layout = mapping.layout;
        String stored = storedName(mapping);
        Object value;
        if (at.in.currentToken() != JsonToken.VALUE_STRING) {
            return misfit(at, mapping);
        } else if (layout.raw == char[].class && Scalars.isText(stored)) {
            value = at.in.getText().toCharArray();
        } else if (layout.raw == byte[].class && (stored == null || stored.equals(Scalars.BYTES))) {
            value = at.in.getBinaryValue();
        } else if (Scalars.BYTES.equals(stored)) {
            try (JsonCursor numbers = open(new JsonCursor.Start(Arrays.toString(at.in.getBinaryValue()), 0))) {
                return sequence(numbers, head, mapping, initial);
            }
        } else {
            return misfit(at, mapping);
        }
        shared.add(head.id(), value, layout);
        return value;
    }

    private Object map(JsonCursor at, JsonCursor.Head head, Mapping mapping, @Nullable Object initial)
            throws IOException {
        Object map = container(head, mapping.layout, initial);
        shared.add(head.id(), map, mapping.layout);
        boolean fits = true;
        List<@Nullable Object> keys = new ArrayList<>();
        List<@Nullable Object> values = new ArrayList<>();
        for (; at.in.currentToken() == JsonToken.FIELD_NAME; at.in.nextToken()) {
            String name = at.in.currentName();
            trail.enter(name);
            Object key = !source.hasMarkers()
                    ? key(name, mapping.keys())
                    : name.equals(Markers.NULL) ? null : key(Markers.unescape(name), mapping.keys());
            at.in.nextToken();
            Object value = value(at, mapping.items(), null);
            trail.leave();
            fits &= !MISFIT.equals(key) && !MISFIT.equals(value);
            if (isValue(key) && isValue(value)) {
                add(keys, key);
                values.add(value);
            }
        }
        return fill(map, keys, values, head, mapping, fits, false);
    }

    private @Nullable Object key(String text, Mapping mapping) throws IOException {
        boolean isRecord =
                mapping.stored == null ? mapping.layout.kind == Layout.Kind.OBJECT : mapping.stored.isObject();
        if (isRecord && text.startsWith("{")) {
            try (JsonCursor key = open(new JsonCursor.Start(text, 0))) {
                return value(key, mapping, null);
            }
        }
        String type = Objects.requireNonNullElse(mapping.storedName(), mapping.layout.name);
        Object key = scalar(Scalars.tokenOfKey(type, text), text, mapping);
        return key != null ? key : misfit("the key " + StatePath.clip(text), mapping);
    }

    private static Object container(JsonCursor.Head head, Layout layout, @Nullable Object initial) {
        Comparator<?> order =
                Markers.REVERSE.equals(head.order()) ? Comparator.reverseOrder() : Container.comparatorOf(initial);
        boolean unsortable =
                order == null && head.order() != null && !Comparable.class.isAssignableFrom(layout.sortedBy());
        return Container.forStored(unsortable ? null : head.container(), layout).create(layout.sortedBy(), order);
    }

    private Object fill(
            Object container,
            List<@Nullable Object> items,
            @Nullable List<@Nullable Object> values,
            JsonCursor.Head head,
            Mapping mapping,
            boolean fits,
            boolean refers) {
        if (!fits) {
            return withdraw(head, container);
        }
        Container kind = Container.of(container);
        boolean compares = Container.comparatorOf(container) != null;
        // No save is kept from its player for the sake of an order; the banner has told of its comparator.
        boolean lostOrder = head.order() != null && !compares && source.edited() && !losses.saved;
        boolean wasOrdered = mapping.stored != null && mapping.stored.ordered();
        Filling filling = new Filling(
                container, items, values, !mapping.isSameShape(), kind.isSorted() && (lostOrder || wasOrdered));
        Optional<String> problem = filling.fill();
        if (compares || (refers && !kind.isList())) {
            lateFillings.add(losses.later(filling::fill));
        } else if (problem.isPresent()) {
            losses.misfit(problem.get(), false);
            return withdraw(head, container);
        }
        return container;
    }

    private Object withdraw(JsonCursor.Head head, Object container) {
        shared.remove(head.id(), container);
        return MISFIT;
    }

    private Object misfit(JsonCursor at, Mapping mapping) throws IOException {
        return misfit(at.skip(), mapping);
    }

    private Object misfit(String value, Mapping mapping) {
        losses.misfit(value + " does not fit the type " + mapping.layout.name, mapping.isUnchanged());
        return MISFIT;
    }
}
