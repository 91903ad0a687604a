package dev.lanyard.panel.json;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.Search;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.stream.Stream;

/** Lists the rows of a tree that can be seen. It does not look into a closed branch, except to search or compare. */
final class Outline {
    static final int MAX_CHILDREN = 1000;
    private static final int MAX_ROWS = 10_000;
    private static final int GLIMPSE = 120;
    private static final int MAX_TEXT = 500;

    private final Map<List<String>, Boolean> opened;
    private final int openLevels;
    private final Search search;
    private final List<JsonRow> rows = new ArrayList<>();

    /**
     * Makes an outline, for one use.
     *
     * @param opened the branches that were opened or closed by hand
     * @param openLevels how deep the others are open
     */
    Outline(Map<List<String>, Boolean> opened, int openLevels, String search) {
        this.opened = opened;
        this.openLevels = openLevels;
        this.search = new Search(search);
    }

    List<JsonRow> of(JsonNode now, JsonNode before) {
        if (!now.isEmpty()) {
            addChildren(List.of(), now, before, !search.isEmpty());
        } else if (!now.isMissingNode()) {
            add(List.of(""), now, before, false);
        }
        return List.copyOf(rows);
    }

    private void addChildren(List<String> path, JsonNode now, JsonNode before, boolean searching) {
        Iterator<String> fields = now.fieldNames();
        // Whoever searches for a unit's name wants its other fields too.
        boolean whole = !searching
                || (!path.isEmpty()
                        && now.isObject()
                        && now.valueStream().anyMatch(value -> value.isValueNode() && holdsMatch(value)));
        int shown = 0;
        for (int i = 0; i < now.size(); i++) {
            if (shown == MAX_CHILDREN || rows.size() >= MAX_ROWS) {
                String rest = Format.count(now.size() - i) + " more are not listed";
                rows.add(new JsonRow(below(path, "…"), rest, JsonRow.Kind.NOTE, false, false));
                return;
            }
            String name = now.isArray() ? String.valueOf(i) : fields.next();
            JsonNode child = now.isArray() ? now.get(i) : now.get(name);
            // Whatever is inside a match belongs to it.
            boolean wanted = whole || (now.isObject() && search.finds(name));
            if (wanted || holdsMatch(child)) {
                add(below(path, name), child, now.isArray() ? before.path(i) : before.path(name), !wanted);
                shown++;
            }
        }
    }

    private void add(List<String> path, JsonNode now, JsonNode before, boolean searching) {
        boolean branch = !now.isEmpty();
        boolean open = branch && opened.getOrDefault(path, searching || path.size() <= openLevels);
        JsonRow.Kind kind = branch ? JsonRow.Kind.BRANCH : now.isTextual() ? JsonRow.Kind.TEXT : JsonRow.Kind.LITERAL;
        String value = !branch ? scalar(now, MAX_TEXT) : open ? size(now) : glimpse(now);
        rows.add(new JsonRow(path, value, kind, open, !open && !now.equals(before)));
        if (open) {
            addChildren(path, now, before, searching);
        }
    }

    private boolean holdsMatch(JsonNode node) {
        if (node.isValueNode()) {
            return search.finds(node.asText());
        }
        return node.propertyStream().anyMatch(field -> search.finds(field.getKey()))
                || node.valueStream().anyMatch(this::holdsMatch);
    }

    private static String glimpse(JsonNode branch) {
        StringJoiner parts = branch.isArray() ? new StringJoiner(", ", "[", "]") : new StringJoiner(", ", "{", "}");
        Iterator<String> fields = branch.fieldNames();
        for (JsonNode child : branch) {
            if (parts.length() > GLIMPSE) {
                parts.add("…");
                break;
            }
            parts.add((branch.isArray() ? "" : Format.clip(fields.next(), GLIMPSE) + ": ")
                    + (child.isEmpty() ? scalar(child, GLIMPSE) : size(child)));
        }
        return parts.toString();
    }

    private static String size(JsonNode branch) {
        return branch.isArray() ? "[" + branch.size() + "]" : "{" + branch.size() + "}";
    }

    private static String scalar(JsonNode node, int length) {
        if (node.isTextual()) {
            return TextNode.valueOf(Format.clip(node.asText(), length)).toString();
        }
        return node.isValueNode() ? node.asText() : node.toString();
    }

    private static List<String> below(List<String> path, String name) {
        return Stream.concat(path.stream(), Stream.of(name)).toList();
    }
}
