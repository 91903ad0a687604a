package dev.lanyard.link.control;

import com.fasterxml.jackson.annotation.JsonTypeInfo;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.jsontype.BasicPolymorphicTypeValidator;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Records on a byte stream, as a JSON text sequence (RFC 7464): a record separator, the JSON, a line feed. The
 * separator tells a message from what the JVM or native code prints to the same stream.
 */
public final class ControlCodec {
    private static final int SEPARATOR = 0x1E;
    private static final int MAX_BYTES = 128 << 20;
    private static final ObjectMapper JSON = new ObjectMapper(JsonFactory.builder()
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(MAX_BYTES)
                            .build())
                    .build())
            .disable(SerializationFeature.FAIL_ON_EMPTY_BEANS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
            .setDefaultTyping(new SealedTypes()
                    .init(JsonTypeInfo.Id.MINIMAL_CLASS, null)
                    .inclusion(JsonTypeInfo.As.WRAPPER_ARRAY));

    private final InputStream in;
    private final OutputStream other;
    private final byte[] buffer = new byte[16_384];
    private int position;
    private int limit;

    /** Reads messages from a stream, and copies whatever else is in it to {@code other}. */
    public ControlCodec(InputStream in, OutputStream other) {
        this.in = in;
        this.other = other;
    }

    public static <T> void write(OutputStream out, Class<T> type, T message) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(SEPARATOR);
        JSON.writerFor(type).writeValue(bytes, message);
        bytes.write('\n');
        bytes.writeTo(out);
        out.flush();
    }

    /** The next message, or null at the end of the stream. */
    public <T> @Nullable T read(Class<T> type) throws IOException {
        while (copyUntil(SEPARATOR, other, Long.MAX_VALUE)) {
            ByteArrayOutputStream json = new ByteArrayOutputStream();
            if (!copyUntil('\n', json, MAX_BYTES)) {
                break;
            }
            try {
                T message = JSON.readValue(json.toByteArray(), type);
                if (message != null) {
                    return message;
                }
            } catch (IOException notAMessage) {
                json.writeTo(other);
                other.write('\n');
            }
        }
        return null;
    }

    /** Copies up to the next {@code end}, skipping what is over the maximum. False if the stream ends first. */
    private boolean copyUntil(int end, OutputStream target, long maxBytes) throws IOException {
        long room = maxBytes;
        while (true) {
            int start = position;
            while (position < limit && buffer[position] != end) {
                position++;
            }
            int length = (int) Math.min(position - start, room);
            target.write(buffer, start, length);
            room -= length;
            if (position < limit) {
                position++;
                return true;
            }
            position = 0;
            limit = Math.max(in.read(buffer), 0);
            if (limit == 0) {
                return false;
            }
        }
    }

    /** Names the record behind a sealed interface, so that a new message needs no registration. */
    private static final class SealedTypes extends ObjectMapper.DefaultTypeResolverBuilder {
        private static final long serialVersionUID = 1;

        SealedTypes() {
            super(
                    ObjectMapper.DefaultTyping.NON_FINAL,
                    BasicPolymorphicTypeValidator.builder()
                            .allowIfSubType("dev.lanyard.")
                            .build());
        }

        @Override
        public boolean useForType(JavaType type) {
            Class<?> raw = type.getRawClass();
            return raw.isInterface() && raw.isSealed() && raw.getName().startsWith("dev.lanyard.");
        }
    }
}
