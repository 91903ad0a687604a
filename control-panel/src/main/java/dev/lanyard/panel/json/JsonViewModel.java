package dev.lanyard.panel.json;

import com.fasterxml.jackson.core.JsonPointer;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.lanyard.panel.model.Background;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** A tree whose content is replaced while its open branches stay open. Parsing and listing are done in the background. */
public final class JsonViewModel {
    private static final ObjectMapper JSON = new ObjectMapper();

    public final StringProperty search = new SimpleStringProperty("");
    public final ObjectProperty<List<JsonRow>> rows = new SimpleObjectProperty<>(List.of());

    /** The path of the selected row; empty if none is. It stays while that row is missing, as at another moment. */
    public final ObjectProperty<List<String>> selection = new SimpleObjectProperty<>(List.of());

    private final Background background;
    private final int openLevels;
    private final Map<List<String>, Boolean> opened = new HashMap<>();
    private JsonNode now = MissingNode.getInstance();
    private JsonNode before = now;
    private boolean listing;
    private boolean stale;

    /** Makes an empty tree whose first levels are open. */
    public JsonViewModel(Background background, int openLevels) {
        this.background = background;
        this.openLevels = openLevels;
        search.addListener((observed, earlier, typed) -> {
            // A branch that was closed by hand must not hide a match.
            opened.values().removeIf(open -> !open);
            list();
        });
    }

    /** Reads JSON. Text that is not JSON becomes a string, so that it can still be seen. */
    public static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException e) {
            return TextNode.valueOf(json);
        }
    }

    /** Shows something new, or nothing if the text is empty. */
    public void show(String json) {
        background.run(() -> parse(json), tree -> replace(tree, tree), this::failed);
    }

    /** Shows the next version of the same thing, with the differences marked. */
    public void update(JsonNode next) {
        replace(next, now.isMissingNode() ? next : now);
    }

    public void clear() {
        replace(MissingNode.getInstance(), MissingNode.getInstance());
    }

    /** Opens the way to a value and the value itself, and selects it. */
    public void reveal(List<String> path) {
        search.set("");
        for (int depth = 1; depth <= path.size(); depth++) {
            opened.put(List.copyOf(path.subList(0, depth)), true);
        }
        selection.set(path);
        list();
    }

    public void setOpen(JsonRow row, boolean open) {
        if (row.kind() == JsonRow.Kind.BRANCH) {
            opened.put(row.path(), open);
            list();
        }
    }

    /** Hands over the whole of a row's value as indented JSON. */
    public void text(JsonRow row, Consumer<String> done) {
        JsonNode root = now;
        background.run(
                () -> {
                    JsonNode node = root;
                    for (String name : root.isEmpty() ? List.<String>of() : row.path()) {
                        node = node.at(JsonPointer.empty().appendProperty(name));
                    }
                    return node.toPrettyString();
                },
                done,
                this::failed);
    }

    private void replace(JsonNode next, JsonNode previous) {
        now = next;
        before = previous;
        list();
    }

    private void list() {
        stale = listing;
        if (listing) {
            return;
        }
        listing = true;
        Outline outline = new Outline(Map.copyOf(opened), openLevels, search.get());
        JsonNode next = now;
        JsonNode previous = before;
        background.run(() -> outline.of(next, previous), this::listed, this::failed);
    }

    private void failed(String cause) {
        listed(List.of(new JsonRow(List.of(""), cause, JsonRow.Kind.NOTE, false, false)));
    }

    private void listed(List<JsonRow> listed) {
        listing = false;
        rows.set(listed);
        if (stale) {
            list();
        }
    }
}
