package dev.lanyard.engine.tables;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lanyard.api.Table;
import dev.lanyard.engine.json.PlainData;
import dev.lanyard.engine.state.Json;
import dev.lanyard.engine.state.Loaded;
import dev.lanyard.engine.state.StateCodec;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One table. */
final class Rows<R> implements Table<R> {
    static final String ID = "id";
    private static final String TYPE = "@type";

    private final Class<R> type;
    private final List<R> rows;
    private final @Nullable Map<Object, R> byId;

    Rows(Class<R> type, JsonNode tree, StateCodec codec) {
        this.type = type;
        rows = tree.valueStream()
                .map(row -> type.cast(read(row, type, codec).whole().value()))
                .toList();
        byId = idField(type).isEmpty() ? null : index();
    }

    static Loaded read(JsonNode row, Class<?> type, StateCodec codec) {
        return codec.readRow(new Json(typesFirst(row).toString()), type);
    }

    /** People may name a sealed type's case anywhere in its object, but it has to be known before the rest is read. */
    private static JsonNode typesFirst(JsonNode node) {
        if (!node.isObject()) {
            return node.isArray()
                    ? JsonNodeFactory.instance
                            .arrayNode()
                            .addAll(node.valueStream().map(Rows::typesFirst).toList())
                    : node;
        }
        ObjectNode sorted = JsonNodeFactory.instance.objectNode();
        if (node.has(TYPE)) {
            sorted.set(TYPE, node.get(TYPE));
        }
        node.forEachEntry((key, value) -> sorted.set(key, typesFirst(value)));
        return sorted;
    }

    private static Optional<Field> idField(Class<?> type) {
        return PlainData.fieldsOf(type).stream()
                .filter(field -> field.getName().equals(ID))
                .findFirst();
    }

    /** Null if the row has none. */
    static @Nullable Object idOf(Object row) {
        return idField(row.getClass()).map(id -> PlainData.read(id, row)).orElse(null);
    }

    private Map<Object, R> index() {
        Map<Object, R> index = new HashMap<>();
        for (R row : rows) {
            Object key = idOf(requireNonNull(row));
            if (key != null) {
                index.put(widen(key), row);
            }
        }
        return index;
    }

    /** So that {@code find(7)} finds a {@code long} id too. */
    private static Object widen(Object id) {
        return id instanceof Integer || id instanceof Short || id instanceof Byte
                ? (Object) ((Number) id).longValue()
                : id;
    }

    @Override
    public List<R> rows() {
        return rows;
    }

    @Override
    public Optional<R> find(Object id) {
        if (byId == null) {
            throw new IllegalStateException(type.getSimpleName() + " has no component called id to find a row by.");
        }
        return Optional.ofNullable(byId.get(widen(id)));
    }

    @Override
    public R get(Object id) {
        return find(id).orElseThrow(() ->
                new NoSuchElementException("The table " + Tables.nameOf(type) + " has no row with id " + id + "."));
    }
}
