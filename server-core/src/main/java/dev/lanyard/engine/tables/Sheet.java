package dev.lanyard.engine.tables;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lanyard.admin.SourceNote;
import dev.lanyard.engine.state.Loaded;
import dev.lanyard.engine.state.Loss;
import dev.lanyard.engine.state.StateCodec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;

/** The rows that one file has given so far, and what is wrong with it. */
final class Sheet {
    /** Enough to see the pattern. */
    static final int MAX_ERRORS = 20;

    final Class<?> type;
    final List<SourceNote> errors = new ArrayList<>();
    final ArrayNode rows = JsonNodeFactory.instance.arrayNode();

    private final String file;
    private final StateCodec codec;
    private final Map<Object, Integer> rowsById = new HashMap<>();

    Sheet(String file, Class<?> type, StateCodec codec) {
        this.file = file;
        this.type = type;
        this.codec = codec;
    }

    /** Adds a row if the record takes it. {@code placeOf} says where a component stands in the file. */
    void add(int row, ObjectNode values, UnaryOperator<String> placeOf) {
        Loaded loaded = Rows.read(values, type, codec);
        if (!loaded.losses().isEmpty()) {
            Loss first = loaded.losses().get(0);
            String component = first.path().replaceFirst("/.*", "");
            // With no component, the record has checked its own values, and has the best words for what is wrong.
            wrong(row, component.isEmpty() ? first.problem() : placeOf.apply(component) + ": " + first.problem() + ".");
            return;
        }
        Object id = Rows.idOf(loaded.value());
        Integer first = id == null ? null : rowsById.putIfAbsent(id, row);
        if (first != null) {
            wrong(
                    row,
                    placeOf.apply(Rows.ID) + ": " + Objects.toString(values.get(Rows.ID), "" + id)
                            + " is also the id at " + file + ":" + first + ".");
        }
        rows.add(values);
    }

    /** {@code row} is 0 for the file as a whole. */
    void wrong(int row, String message) {
        errors.add(new SourceNote(file, row, message));
    }

    boolean isHopeless() {
        return errors.size() >= MAX_ERRORS;
    }
}
