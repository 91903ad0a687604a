package dev.lanyard.engine.state;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/** Shows an object that is in two places as itself in one, and as that one's path in the other. */
final class References {
    private static final List<String> BOOKKEEPING = List.of("@id", "@as", "@order", "@size");

    private final Map<Long, String> paths = new HashMap<>();

    private References() {}

    /** Changes the tree in place. */
    static JsonNode resolve(JsonNode tree) {
        References references = new References();
        rewrite(tree, "", references::unwrap);
        return rewrite(tree, "", references::follow);
    }

    private JsonNode unwrap(JsonNode node, String path) {
        if (node instanceof ObjectNode object) {
            if (object.has("@id")) {
                paths.put(object.get("@id").asLong(), path);
            }
            object.remove(BOOKKEEPING);
        }
        return node.has("@items") ? node.get("@items") : node;
    }

    private JsonNode follow(JsonNode node, String path) {
        return node.has("@ref")
                ? new TextNode("the same as " + paths.get(node.get("@ref").asLong()))
                : node;
    }

    private static JsonNode rewrite(JsonNode before, String path, BiFunction<JsonNode, String, JsonNode> change) {
        JsonNode node = change.apply(before, path);
        String prefix = path.isEmpty() ? "" : path + "/";
        if (node instanceof ObjectNode object) {
            for (Map.Entry<String, JsonNode> field : object.properties()) {
                if (field.getValue().isContainerNode()) {
                    field.setValue(rewrite(field.getValue(), prefix + field.getKey(), change));
                }
            }
        } else if (node instanceof ArrayNode array) {
            for (int i = 0; i < array.size(); i++) {
                if (array.get(i).isContainerNode()) {
                    array.set(i, rewrite(array.get(i), prefix + i, change));
                }
            }
        }
        return node;
    }
}
