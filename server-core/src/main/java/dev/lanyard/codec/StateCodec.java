package dev.lanyard.codec;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;

/** Writes, reads and copies a game's plain data. Any thread may use it. */
public final class StateCodec {
    private final ObjectMapper mapper = Mappers.forState();

    /**
     * A value as a JSON tree.
     *
     * @throws IllegalArgumentException if reading the tree back would not give the same value
     */
    public JsonNode write(Object value) {
        PlainData.checkValue(value);
        return mapper.valueToTree(value);
    }

    public <T> T read(JsonNode tree, Class<T> type) {
        try {
            return mapper.treeToValue(tree, type);
        } catch (JsonProcessingException e) {
            throw new IllegalArgumentException(type.getName() + " cannot be read back: " + e.getOriginalMessage(), e);
        }
    }

    @SuppressWarnings("unchecked")
    public <T> T copy(T value) {
        return (T) read(write(value), value.getClass());
    }

    /** A value as indented JSON for people to read. */
    public String describe(Object value) {
        return mapper.valueToTree(value).toPrettyString();
    }

    /** Does the slow part of a class's first use. */
    public void prepare(Class<?> type) {
        mapper.readerFor(type);
        mapper.writerFor(type);
    }
}
