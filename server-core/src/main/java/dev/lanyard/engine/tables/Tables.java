package dev.lanyard.engine.tables;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.api.Row;
import dev.lanyard.api.Table;
import dev.lanyard.engine.json.PlainData;
import dev.lanyard.engine.state.StateCodec;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** All of a game's data tables at one moment. It does not change. */
public final class Tables {
    private final Map<Class<?>, Rows<?>> byType = new HashMap<>();
    private final Map<String, JsonNode> trees;

    private Tables(Map<String, JsonNode> trees, List<Class<?>> rowTypes, StateCodec codec) {
        this.trees = trees;
        for (Class<?> type : rowTypes) {
            JsonNode tree = trees.get(nameOf(type));
            if (tree != null) {
                byType.put(type, new Rows<>(type, tree, codec));
            }
        }
    }

    /**
     * Reads the files in the {@code data} folder of a game's folder or jar.
     *
     * @throws ProblemException with everything that is wrong in them, by row and column
     */
    public static Tables read(Path game, List<Class<?>> rowTypes, StateCodec codec) {
        return new Tables(rowTypes.isEmpty() ? Map.of() : TableFiles.read(game, rowTypes, codec), rowTypes, codec);
    }

    /** From what {@link #trees} gave, perhaps for other versions of the records. */
    public static Tables recorded(Map<String, JsonNode> trees, List<Class<?>> rowTypes, StateCodec codec) {
        return new Tables(trees, rowTypes, codec);
    }

    /**
     * Checks a class that has {@link Row}.
     *
     * @throws IllegalArgumentException if it cannot be one
     */
    public static void checkRowType(Class<?> type) {
        if (!type.isRecord() || type.getRecordComponents().length == 0) {
            throw new IllegalArgumentException(
                    type.getSimpleName() + " is a @Row, so it has to be a record with components.");
        }
        PlainData.checkType(type);
    }

    static String nameOf(Class<?> type) {
        return type.getAnnotation(Row.class).value();
    }

    /** Each table's rows, by its name. */
    public Map<String, JsonNode> trees() {
        return trees;
    }

    @SuppressWarnings("unchecked")
    public <R> Table<R> of(Class<R> type) {
        Rows<?> rows = byType.get(type);
        if (rows == null) {
            throw new IllegalArgumentException(type.getSimpleName()
                    + (type.isAnnotationPresent(Row.class)
                            ? " had no table when this was recorded."
                            : " is not a @Row record."));
        }
        return (Table<R>) rows;
    }
}
