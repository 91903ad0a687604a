package dev.lanyard.engine.tables;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.NumericNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lanyard.engine.protocol.JsonText;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Reads a table that is a JSON array of objects, as people write it by hand. */
final class JsonTable {
    private static final ObjectMapper JSON = JsonMapper.builder()
            .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_TRAILING_COMMA)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .nodeFactory(new WholeNumbers())
            .build();

    private JsonTable() {}

    /** Exporters with one type of number write 12 as 12.0. */
    private static final class WholeNumbers extends JsonNodeFactory {
        private static final long serialVersionUID = 1;
        private static final double LARGEST_EXACT = 0x1p53;

        @Override
        public NumericNode numberNode(double value) {
            return value == Math.rint(value) && Math.abs(value) < LARGEST_EXACT
                    ? numberNode((long) value)
                    : super.numberNode(value);
        }
    }

    static void read(String text, Sheet sheet) {
        Set<String> components = Arrays.stream(sheet.type.getRecordComponents())
                .map(RecordComponent::getName)
                .collect(Collectors.toCollection(LinkedHashSet::new));
        try (JsonParser json = JSON.createParser(text)) {
            boolean array = json.nextToken() == JsonToken.START_ARRAY;
            while (array && !sheet.isHopeless() && json.nextToken() == JsonToken.START_OBJECT) {
                int line = json.currentTokenLocation().getLineNr();
                add(line, json.readValueAsTree(), components, sheet);
            }
            if (!sheet.isHopeless() && (json.currentToken() != JsonToken.END_ARRAY || json.nextToken() != null)) {
                sheet.wrong(json.currentLocation().getLineNr(), "a table is one array of objects: [{...}, {...}].");
            }
        } catch (JsonProcessingException e) {
            JsonLocation where = Objects.requireNonNullElse(e.getLocation(), JsonLocation.NA);
            sheet.wrong(
                    Math.max(0, where.getLineNr()),
                    "column " + where.getColumnNr() + ": " + JsonText.withoutAsides(e.getOriginalMessage()));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A field that is left out has its zero value, unless another that the record lacks suggests a misspelling. */
    private static void add(int line, ObjectNode row, Set<String> components, Sheet sheet) {
        Optional<String> unknown = row.propertyStream()
                .map(Map.Entry::getKey)
                .filter(key -> !components.contains(key))
                .findFirst();
        List<String> missing =
                components.stream().filter(name -> !row.has(name)).toList();
        if (unknown.isPresent() && !missing.isEmpty()) {
            sheet.wrong(
                    line,
                    "this row has \"" + unknown.get() + "\", which " + sheet.type.getSimpleName()
                            + " does not, and lacks " + String.join(", ", missing) + ".");
        } else {
            sheet.add(line, row, name -> "field " + name);
        }
    }
}
