package dev.lanyard.engine.state;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.lanyard.engine.json.Mappers;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import org.apache.commons.io.output.CountingOutputStream;

/** Lanyard's own records, such as a snapshot, as JSON. The game's state is in them as {@link Json}. */
public final class Documents {
    private static final ObjectMapper MAPPER = Mappers.forFields(Json.FACTORY.copy());
    private static final JsonFactory READABLE =
            Json.FACTORY.rebuild().disable(JsonWriteFeature.ESCAPE_NON_ASCII).build();

    private Documents() {}

    public static byte[] toBytes(Object document) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        write(document, bytes);
        return bytes.toByteArray();
    }

    public static Json toJson(Object document) {
        return new Json(new String(toBytes(document), StandardCharsets.UTF_8));
    }

    /** Throws {@link IllegalArgumentException} if the JSON is not of that type. */
    public static <T> T fromJson(Json json, Class<T> type) {
        return fromBytes(json.text().getBytes(StandardCharsets.UTF_8), type);
    }

    /** How many bytes it is, at the cost of none. */
    public static long sizeOf(Object document) {
        CountingOutputStream counted = new CountingOutputStream(OutputStream.nullOutputStream());
        write(document, counted);
        return counted.getByteCount();
    }

    /** Writes to a stream in memory, and closes it. */
    public static void write(Object document, OutputStream out) {
        try {
            MAPPER.writeValue(out, document);
        } catch (IOException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /** Throws {@link IllegalArgumentException} if the JSON is not of that type. */
    public static <T> T fromBytes(byte[] json, Class<T> type) {
        try {
            return MAPPER.readValue(json, type);
        } catch (IOException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    /**
     * Indented, for people to read.
     *
     * @throws TooLargeException if that is past the limit of {@link Purpose#DISPLAY}, or there is no room to send it
     */
    public static String describe(Object document) {
        TextBuffer text = new TextBuffer(2 * Purpose.DISPLAY.maxChars, true);
        HeapGuard.require(4 * sizeOf(document));
        try (JsonParser in = Json.FACTORY.createParser(toBytes(document));
                JsonGenerator out = READABLE.createGenerator(text).useDefaultPrettyPrinter()) {
            in.nextToken();
            Json.copy(in, out);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        String described = text.take();
        // The reply is escaped and encoded on its way out.
        HeapGuard.require(4L * described.length());
        return described;
    }
}
