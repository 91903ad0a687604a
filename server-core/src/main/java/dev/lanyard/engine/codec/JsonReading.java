package dev.lanyard.engine.codec;

import com.fasterxml.jackson.core.JsonParseException;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.deser.DefaultDeserializationContext;
import dev.lanyard.engine.protocol.JsonText;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.IdentityHashMap;

/**
 * Reads one small message after another with one parser, as if they were a stream, because making a parser and its
 * context costs as much as reading such a message does. One thread at a time may use it, and none after it has failed.
 */
final class JsonReading extends InputStream {
    /** A message of at most this size is taken into the parser's buffer at once. */
    private static final int MAX_BYTES = 4000;

    /** A parser remembers every field name that it meets, also those that a client makes up. */
    private static final int LIFETIME_BYTES = 1 << 20;

    private final JsonParser parser;
    private final DefaultDeserializationContext context;
    private final IdentityHashMap<Class<?>, JsonDeserializer<Object>> deserializers = new IdentityHashMap<>();
    private final OutputStream nowhere = OutputStream.nullOutputStream();
    private byte[] bytes = {};
    private int offset;
    private int left;
    private int consumed;

    JsonReading(ObjectMapper mapper) throws IOException {
        parser = JsonText.UTF8_FACTORY.createParser(this);
        context = ((DefaultDeserializationContext) mapper.getDeserializationContext())
                .createInstance(mapper.getDeserializationConfig(), parser, null);
    }

    /** Whether these bytes are small, and have nothing around their braces. */
    static boolean suits(byte[] bytes, int offset, int length) {
        return length > 0 && length <= MAX_BYTES && bytes[offset] == '{' && bytes[offset + length - 1] == '}';
    }

    Object read(Class<?> type, byte[] message, int start, int length) throws IOException {
        bytes = message;
        offset = start;
        left = length;
        consumed += length;
        JsonDeserializer<Object> deserializer = deserializers.get(type);
        if (deserializer == null) {
            deserializer = context.findRootValueDeserializer(context.constructType(type));
            deserializers.put(type, deserializer);
        }
        parser.nextToken();
        Object value = deserializer.deserialize(parser, context);
        // Whatever were left would be read as the start of someone else's message.
        if (left > 0 || !parser.getParsingContext().inRoot() || parser.releaseBuffered(nowhere) > 0) {
            throw new JsonParseException(parser, "There is more after the object's end");
        }
        return value;
    }

    boolean isWornOut() {
        return consumed > LIFETIME_BYTES;
    }

    @Override
    public int read(byte[] buffer, int at, int room) {
        int count = Math.min(left, room);
        System.arraycopy(bytes, offset, buffer, at, count);
        offset += count;
        left -= count;
        return count == 0 ? -1 : count;
    }

    @Override
    public int read() {
        byte[] one = {0};
        return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
    }
}
