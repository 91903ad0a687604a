package dev.lanyard.engine.state;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.TextNode;
import java.io.IOException;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lays a save out for a person to edit, and takes an edit of any state only if its class holds exactly what they wrote. */
public final class HandEdits {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .build();

    /** The markers that say how a value is held, which the writer may put another way. */
    private static final Set<String> FORM = Set.of(Markers.ID, Markers.TYPE, Markers.AS, Markers.ORDER, Markers.SIZE);

    private HandEdits() {}

    /** One value a line, with every number as it is spelled. Text that is not JSON stays as it is. */
    public static String indented(String json) {
        StringWriter text = new StringWriter();
        try (JsonParser in = JSON.createParser(json);
                JsonGenerator out = JSON.createGenerator(text)) {
            DefaultIndenter lines = new DefaultIndenter("  ", "\n");
            out.setPrettyPrinter(new DefaultPrettyPrinter(
                            Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                    .withObjectIndenter(lines)
                    .withArrayIndenter(lines));
            for (JsonToken token; (token = in.nextToken()) != null; ) {
                if (token.isNumeric()) {
                    out.writeNumber(in.getText());
                } else {
                    out.copyCurrentEvent(in);
                }
            }
        } catch (IOException damaged) {
            return json;
        }
        return text.toString();
    }

    /**
     * The edit as its class writes it.
     *
     * @throws IllegalArgumentException that names the first value which would be lost, altered or made up
     */
    public static Json checked(StateCodec states, String path, String edited, Class<?> type) {
        JsonNode typed = parse(edited);
        if (!typed.isObject()) {
            throw new IllegalArgumentException("A save is a JSON object, in braces.");
        }
        Object value = read(states, List.of(new Loaded.Root(path, new Json(edited), type, states.shapeOf(type), true)))
                .get(0);
        Json written = states.write(value).value();
        compare(path, typed, parse(written.text()));
        return written;
    }

    /**
     * Copies of the roots, which share what those do, with one value changed.
     *
     * @param value JSON, or bare words for a text
     * @throws IllegalArgumentException as {@link #checked} does, or if there is no such value
     */
    public static List<Object> withValue(StateCodec states, List<Written.Root> roots, String path, String value) {
        Written before = states.write(roots, Purpose.RELOAD);
        before.flaws().stream().filter(Written.Flaw::empties).findFirst().ifPresent(flaw -> {
            throw new IllegalArgumentException("The state cannot be edited without a loss. " + flaw.text());
        });
        JsonPlace place = JsonPlace.find(roots, before.values(), path);
        String json = asJson(value, place.isText());
        String edited = place.replacedBy(json, parse(json));
        List<Loaded.Root> texts = new ArrayList<>();
        for (Written.Root root : roots) {
            Class<?> type = root.value().getClass();
            Json text = texts.size() == place.root()
                    ? new Json(edited)
                    : before.values().get(texts.size());
            texts.add(new Loaded.Root(root.path(), text, type, states.shapeOf(type), root.saved()));
        }
        List<Object> values = read(states, texts);
        List<Written.Root> copies = new ArrayList<>();
        roots.forEach(root -> copies.add(new Written.Root(root.path(), values.get(copies.size()), root.saved())));
        Json held = states.write(copies, Purpose.RELOAD).values().get(place.root());
        compare(roots.get(place.root()).path(), parse(edited), parse(held.text()));
        return values;
    }

    private static String asJson(String value, boolean forText) {
        if (value.strip().matches(forText ? "(?s)\".*|null" : "(?s)[-\"\\[{\\d].*|true|false|null")) {
            return value.strip();
        }
        return TextNode.valueOf(value).toString();
    }

    private static List<Object> read(StateCodec states, List<Loaded.Root> roots) {
        Loaded loaded = states.load(roots);
        if (!loaded.losses().isEmpty()) {
            // Its remedy is for the class's author.
            Loss loss = loaded.losses().get(0);
            throw new IllegalArgumentException(
                    loss.path() + ": " + loss.problem().replaceFirst("\\.?$", "."));
        }
        List<Object> values = new ArrayList<>();
        for (Object value : loaded.values()) {
            if (value == null) {
                throw new IllegalArgumentException("That is not a "
                        + requireNonNull(roots.get(values.size()).type()).getSimpleName() + ".");
            }
            values.add(value);
        }
        return values;
    }

    private static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException e) {
            String line =
                    e.getLocation() == null ? "" : " in line " + e.getLocation().getLineNr();
            throw new IllegalArgumentException(
                    "The JSON is wrong" + line + ": "
                            + e.getOriginalMessage().replaceFirst("(?s) \\((start marker|for \\w+ starting).*", "")
                            + ".",
                    e);
        }
    }

    private static void compare(String path, JsonNode typed, JsonNode held) {
        if (typed.has(Markers.REF) || held.has(Markers.REF)) {
            return;
        } else if (typed.has(Markers.ITEMS) || held.has(Markers.ITEMS)) {
            compare(path, unwrapped(typed), unwrapped(held));
        } else if (typed.isObject() && held.isObject()) {
            compareFields(path, typed, held);
        } else if (typed.isArray() && held.isArray()) {
            compareItems(path, typed, held);
        } else if ((typed.isNumber() && held.isNumber())
                ? typed.decimalValue().compareTo(held.decimalValue()) != 0
                : !typed.equals(held)) {
            throw new IllegalArgumentException(path + ": " + StatePath.clip(typed.toString()) + " would become "
                    + StatePath.clip(held.toString()) + ".");
        }
    }

    private static JsonNode unwrapped(JsonNode list) {
        return list.has(Markers.ITEMS) ? list.get(Markers.ITEMS) : list;
    }

    private static void compareFields(String path, JsonNode typed, JsonNode held) {
        for (Map.Entry<String, JsonNode> field : typed.properties()) {
            String name = field.getKey();
            if (!FORM.contains(name)) {
                if (!held.has(name)) {
                    throw new IllegalArgumentException(path + " has no place for " + StatePath.clip(name) + ".");
                }
                compare(path + "/" + name, field.getValue(), held.get(name));
            }
        }
        held.fieldNames().forEachRemaining(name -> {
            if (!FORM.contains(name) && !typed.has(name)) {
                throw new IllegalArgumentException(path + "/" + name + " is missing. Every field needs a value.");
            }
        });
    }

    /** A set has its own order, so items that are the same on both sides are paired first. */
    private static void compareItems(String path, JsonNode typed, JsonNode held) {
        if (typed.size() != held.size()) {
            throw new IllegalArgumentException(
                    path + " would keep " + held.size() + " of its " + typed.size() + " items.");
        }
        List<Integer> others = unpaired(held, typed);
        int next = 0;
        for (int index : unpaired(typed, held)) {
            compare(path + "/" + index, typed.get(index), held.get(others.get(next++)));
        }
    }

    private static List<Integer> unpaired(JsonNode items, JsonNode partners) {
        Map<JsonNode, Integer> left = new HashMap<>();
        partners.forEach(partner -> left.merge(partner, 1, Integer::sum));
        List<Integer> unpaired = new ArrayList<>();
        for (int i = 0; i < items.size(); i++) {
            if (left.merge(items.get(i), -1, Integer::sum) < 0) {
                unpaired.add(i);
            }
        }
        return unpaired;
    }
}
