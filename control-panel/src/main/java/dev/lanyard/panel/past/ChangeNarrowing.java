package dev.lanyard.panel.past;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lanyard.admin.Past;
import dev.lanyard.panel.json.JsonViewModel;
import dev.lanyard.panel.model.Format;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Cuts a change of a whole object or list down to what differs, so that it can be read and many can be kept. */
final class ChangeNarrowing {
    private static final int MAX_CHARACTERS = 300;

    private ChangeNarrowing() {}

    static Past.ValueChange of(Past.ValueChange change) {
        String before = change.before();
        String after = change.after();
        if (before == null || after == null || !(after.startsWith("{") || after.startsWith("["))) {
            return with(change, change.path(), before, after);
        }
        return narrow(change, change.path(), JsonViewModel.parse(before), JsonViewModel.parse(after));
    }

    private static Past.ValueChange narrow(Past.ValueChange change, String path, JsonNode before, JsonNode after) {
        if (!before.isContainerNode() || before.getNodeType() != after.getNodeType()) {
            return with(change, path, text(before), text(after));
        }
        ObjectNode was = byName(before);
        ObjectNode is = byName(after);
        List<String> same = was.propertyStream()
                .filter(field -> field.getValue().equals(is.get(field.getKey())))
                .map(Map.Entry::getKey)
                .toList();
        was.remove(same);
        is.remove(same);
        List<String> differing = Stream.concat(was.propertyStream(), is.propertyStream())
                .map(Map.Entry::getKey)
                .distinct()
                .toList();
        if (differing.size() == 1) {
            String name = differing.get(0);
            return narrow(change, path + "/" + name, was.path(name), is.path(name));
        }
        boolean whole = after.isArray() || differing.isEmpty();
        return with(change, path, text(whole ? before : was), text(whole ? after : is));
    }

    private static ObjectNode byName(JsonNode container) {
        ObjectNode named = JsonNodeFactory.instance.objectNode();
        container.properties().forEach(field -> named.set(field.getKey(), field.getValue()));
        for (int i = 0; container.isArray() && i < container.size(); i++) {
            named.set(String.valueOf(i), container.get(i));
        }
        return named;
    }

    private static @Nullable String text(JsonNode value) {
        return value.isMissingNode() ? null : value.toString();
    }

    private static Past.ValueChange with(
            Past.ValueChange change, String path, @Nullable String before, @Nullable String after) {
        return new Past.ValueChange(
                change.at(),
                path,
                before == null ? null : Format.clip(before, MAX_CHARACTERS),
                after == null ? null : Format.clip(after, MAX_CHARACTERS),
                change.player(),
                change.method(),
                Format.clip(change.message(), MAX_CHARACTERS));
    }
}
