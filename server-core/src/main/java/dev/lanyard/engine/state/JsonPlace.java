package dev.lanyard.engine.state;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Where a value lies in the text of some written state. An edit splices text, since a tree would respell other numbers.
 *
 * @param root the index of the root whose text this is
 */
record JsonPlace(int root, String text, int start, int end) {
    /**
     * The value at a path of the State page. An object that is in several places is found where it is written out.
     *
     * @throws IllegalArgumentException if there is none
     */
    static JsonPlace find(List<Written.Root> roots, List<Json> written, String path) {
        for (int i = 0; i < roots.size(); i++) {
            String start = roots.get(i).path();
            if (leadsTo(start, path)) {
                String text = written.get(i).text();
                return new JsonPlace(i, text, 0, text.length()).descend(start, path, written);
            }
        }
        throw new IllegalArgumentException("The game's state has nothing at " + StatePath.clip(path)
                + ". A path begins as Players/NAME/CLASS, Rooms/ROOM/CLASS or Game/CLASS does.");
    }

    /** A name or a key may have slashes of its own, so a path is not split. */
    private static boolean leadsTo(String start, String path) {
        return path.equals(start) || path.startsWith(start + "/");
    }

    private JsonPlace descend(String here, String path, List<Json> written) {
        Map<String, JsonPlace> parts = parts();
        JsonPlace reference = parts.get(Markers.REF);
        JsonPlace items = parts.get(Markers.ITEMS);
        if (reference != null) {
            return shared(reference.json(), written).descend(here, path, written);
        } else if (here.equals(path)) {
            return this;
        } else if (items != null) {
            return items.descend(here, path, written);
        }
        String key = parts.keySet().stream()
                .filter(name -> !isMarker(name) && leadsTo(here + "/" + name, path))
                .max(Comparator.comparingInt(String::length))
                .orElseThrow(() -> new IllegalArgumentException(
                        here + " has no " + StatePath.clip(path.substring(here.length() + 1)) + "."));
        return requireNonNull(parts.get(key)).descend(here + "/" + key, path, written);
    }

    private static boolean isMarker(String key) {
        return key.startsWith("@") && !key.startsWith("@@") && !key.equals(Markers.NULL);
    }

    private static JsonPlace shared(String id, List<Json> written) {
        for (int root = 0; ; root++) {
            String text = written.get(root).text();
            try (JsonParser in = Json.FACTORY.createParser(text.toCharArray())) {
                Deque<Integer> starts = new ArrayDeque<>();
                Integer found = null;
                for (JsonToken token; (token = in.nextToken()) != null; ) {
                    if (token == JsonToken.START_OBJECT) {
                        starts.push(offset(in));
                    } else if (token.isNumeric()
                            && Markers.ID.equals(in.currentName())
                            && in.getText().equals(id)) {
                        found = starts.peek();
                    } else if (token == JsonToken.END_OBJECT && starts.pop().equals(found)) {
                        return new JsonPlace(root, text, requireNonNull(found), offset(in) + 1);
                    }
                }
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        }
    }

    /** An object's values by their keys, or an array's by their indexes. */
    private Map<String, JsonPlace> parts() {
        Map<String, JsonPlace> parts = new LinkedHashMap<>();
        try (JsonParser in = Json.FACTORY.createParser(json().toCharArray())) {
            boolean array = in.nextToken() == JsonToken.START_ARRAY;
            for (JsonToken token; (token = in.nextValue()) != null && !token.isStructEnd(); ) {
                String key = array ? String.valueOf(parts.size()) : in.currentName();
                int from = offset(in);
                in.skipChildren().finishToken();
                int to = token.isStructStart() || token == JsonToken.VALUE_STRING
                        ? (int) in.currentLocation().getCharOffset()
                        : from + in.getTextLength();
                parts.put(key, new JsonPlace(root, text, start + from, start + to));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return parts;
    }

    private static int offset(JsonParser in) {
        return (int) in.currentTokenLocation().getCharOffset();
    }

    private String json() {
        return text.substring(start, end);
    }

    boolean isText() {
        return text.charAt(start) == '"';
    }

    /** The root's text with this value in place. Whatever shared the old value shares the new one. */
    String replacedBy(String json, JsonNode parsed) {
        if (parsed.findValue(Markers.ID) != null || parsed.findValue(Markers.REF) != null) {
            throw new IllegalArgumentException("A value cannot refer to another.");
        }
        Map<String, JsonPlace> parts = parts();
        if (parts.values().stream().anyMatch(JsonPlace::sharesAnything)) {
            throw new IllegalArgumentException(
                    "It holds an object that is also somewhere else. Set the values inside it one by one.");
        }
        JsonPlace items = parts.get(Markers.ITEMS);
        if (items != null && parsed.isArray()) {
            return items.spliced(json);
        } else if (parts.containsKey(Markers.ID) && (!parsed.isObject() || items != null)) {
            throw new IllegalArgumentException("It is also somewhere else, so it can only be given other "
                    + (items == null ? "values." : "items."));
        }
        String markers = Stream.of(Markers.ID, Markers.TYPE, Markers.AS, Markers.ORDER)
                .filter(key -> parsed.isObject() && parts.containsKey(key) && !parsed.has(key))
                .map(key -> '"' + key + "\":" + requireNonNull(parts.get(key)).json())
                .collect(Collectors.joining(","));
        return spliced(markers.isEmpty() ? json : "{" + markers + (parsed.isEmpty() ? "" : ",") + json.substring(1));
    }

    private boolean sharesAnything() {
        Map<String, JsonPlace> parts = parts();
        return parts.containsKey(Markers.ID)
                || parts.containsKey(Markers.REF)
                || parts.values().stream().anyMatch(JsonPlace::sharesAnything);
    }

    private String spliced(String json) {
        return text.substring(0, start) + json + text.substring(end);
    }
}
