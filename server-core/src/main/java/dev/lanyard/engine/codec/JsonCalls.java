package dev.lanyard.engine.codec;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.lanyard.engine.protocol.JsonText;
import dev.lanyard.engine.protocol.MalformedException;
import dev.lanyard.wire.Wire;
import java.io.IOException;

/** Finds the frame that a JSON call has in its {@code request}. */
final class JsonCalls {
    private JsonCalls() {}

    static WrappedRequest unwrap(byte[] bytes, int offset, int length) throws MalformedException {
        try (JsonParser json = JsonText.FACTORY.createParser(bytes, offset, length)) {
            json.nextToken();
            for (String field; (field = json.nextFieldName()) != null; json.skipChildren()) {
                if (json.nextToken() == JsonToken.START_OBJECT && field.equals("request")) {
                    int start = position(json) - 1;
                    int id = idIn(json);
                    return WrappedRequest.of(id, offset + start, position(json) - start);
                }
            }
        } catch (IOException e) {
            throw JsonText.explain(e);
        }
        throw new MalformedException(WrappedRequest.SHAPE);
    }

    /** Reads to the end of the object. */
    private static int idIn(JsonParser json) throws IOException {
        int id = Wire.NOTICE;
        for (String field; (field = json.nextFieldName()) != null; json.skipChildren()) {
            json.nextToken();
            if (field.equals("pid")) {
                double written = json.getValueAsDouble(Wire.NOTICE);
                id = written == (int) written ? (int) written : Wire.NOTICE;
            }
        }
        return id;
    }

    private static int position(JsonParser json) throws MalformedException {
        long position = json.currentLocation().getByteOffset();
        if (position < 0) {
            throw new MalformedException("A frame must be UTF-8.");
        }
        return (int) position;
    }
}
