package dev.lanyard.tables;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.api.Table;
import dev.lanyard.codec.PlainData;
import dev.lanyard.codec.StateCodec;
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

    private final Class<R> type;
    private final List<R> rows;
    private final @Nullable Map<Object, R> byId;

    Rows(Class<R> type, JsonNode tree, StateCodec codec) {
        this.type = type;
        rows = tree.valueStream().map(row -> codec.readChanged(row, type)).toList();
        byId = PlainData.fieldsOf(type).stream()
                .filter(field -> field.getName().equals(ID))
                .findFirst()
                .map(this::index)
                .orElse(null);
    }

    private Map<Object, R> index(Field id) {
        Map<Object, R> index = new HashMap<>();
        for (R row : rows) {
            Object key = PlainData.read(id, row);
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
