package dev.lanyard.tables;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lanyard.admin.SourceNote;
import dev.lanyard.codec.StateCodec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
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
    private final Map<JsonNode, Integer> rowsById = new HashMap<>();

    Sheet(String file, Class<?> type, StateCodec codec) {
        this.file = file;
        this.type = type;
        this.codec = codec;
    }

    /** Adds a row if the record takes it. {@code placeOf} says where a component stands in the file. */
    void add(int row, ObjectNode values, UnaryOperator<String> placeOf) {
        JsonNode tree;
        try {
            tree = codec.write(codec.readChanged(values, type));
        } catch (IllegalArgumentException e) {
            wrong(row, explain(e, placeOf));
            return;
        }
        JsonNode id = tree.get(Rows.ID);
        Integer first = id == null || id.isNull() ? null : rowsById.putIfAbsent(id, row);
        if (first != null) {
            wrong(row, placeOf.apply(Rows.ID) + ": " + id + " is also the id at " + file + ":" + first + ".");
        }
        rows.add(tree);
    }

    private static String explain(IllegalArgumentException failure, UnaryOperator<String> placeOf) {
        if (!(failure.getCause() instanceof JsonMappingException mapping)) {
            return String.valueOf(failure.getMessage());
        }
        String component =
                mapping.getPath().isEmpty() ? null : mapping.getPath().get(0).getFieldName();
        // A record that checks its own values has the best words for what is wrong.
        String why = mapping instanceof ValueInstantiationException && mapping.getCause() != null
                ? String.valueOf(mapping.getCause().getMessage())
                : mapping.getOriginalMessage();
        return component == null ? why : placeOf.apply(component) + ": " + why;
    }

    /** {@code row} is 0 for the file as a whole. */
    void wrong(int row, String message) {
        errors.add(new SourceNote(file, row, message));
    }

    boolean isHopeless() {
        return errors.size() >= MAX_ERRORS;
    }
}
