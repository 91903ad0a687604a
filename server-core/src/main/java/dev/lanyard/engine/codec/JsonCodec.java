package dev.lanyard.engine.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.JsonSerializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectReader;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.exc.InvalidFormatException;
import com.fasterxml.jackson.databind.exc.ValueInstantiationException;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.lanyard.api.Message;
import dev.lanyard.engine.json.Mappers;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.protocol.JsonText;
import dev.lanyard.engine.protocol.MalformedException;
import dev.lanyard.engine.protocol.ProtocolKind;
import dev.lanyard.engine.views.JsonViews;
import dev.lanyard.engine.views.ViewCodec;
import dev.lanyard.wire.Codes;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Messages that are records, as JSON. */
public final class JsonCodec implements MessageCodec {
    private final ObjectMapper mapper = Mappers.forMessages();
    private final SerializerProvider serializers = mapper.getSerializerProviderInstance();
    private final JsonText text = new JsonText();
    private final Map<Class<?>, ObjectReader> readers = new ConcurrentHashMap<>();
    private final Map<Class<?>, Writer> writers = new ConcurrentHashMap<>();

    private final ViewCodec views = new JsonViews(text, serializers);

    /** Empty while a thread is using it. */
    private final AtomicReference<@Nullable JsonReading> idle = new AtomicReference<>();

    private record Writer(int id, JsonSerializer<Object> fields) {}

    @Override
    public ProtocolKind protocol() {
        return ProtocolKind.JSON;
    }

    @Override
    public int idOf(Class<?> type) {
        Integer own = FrameworkMessages.idOf(type);
        if (own != null) {
            return own;
        }
        Message message = type.getAnnotation(Message.class);
        if (message == null || !type.isRecord()) {
            throw new IllegalArgumentException(
                    type.getName() + " is not a message. Make it a record and give it @Message(id).");
        }

        for (RecordComponent component : type.getRecordComponents()) {
            if (component.getName().equals("pid") || component.getName().equals("retCode")) {
                throw new IllegalArgumentException(
                        type.getName() + " has a field " + component.getName() + ", which Lanyard writes. Remove it.");
            }
        }
        return GameMessages.checkId(message.value(), type.getName());
    }

    @Override
    public Frame encode(Object message) {
        Writer writer = writer(message.getClass());
        return encode(writer.id(), writer, message);
    }

    @Override
    public Frame answer(int call, boolean reply) {
        return encode(call, writer(FrameworkMessages.Answer.class), new FrameworkMessages.Answer(reply));
    }

    @Override
    public WrappedRequest unwrap(byte[] bytes, int offset, int length) throws MalformedException {
        return JsonCalls.unwrap(bytes, offset, length);
    }

    @Override
    public ViewCodec views() {
        return views;
    }

    private Frame encode(int id, Writer writer, Object message) {
        Frame frame;
        try {
            frame = text.frame(id, Codes.OK, json -> writer.fields().serialize(message, json, serializers));
        } catch (IOException e) {
            throw new IllegalArgumentException(message.getClass().getName() + " cannot be written as JSON.", e);
        }
        return GameMessages.checkSize(frame, message.getClass());
    }

    @Override
    public <T> T decode(Class<T> type, byte[] bytes, int offset, int length) throws MalformedException {
        try {
            if (!JsonReading.suits(bytes, offset, length)) {
                return reader(type).readValue(bytes, offset, length);
            }
            JsonReading reading = idle.getAndSet(null);
            reading = reading == null || reading.isWornOut() ? new JsonReading(mapper) : reading;
            T message = type.cast(reading.read(type, bytes, offset, length));
            idle.setRelease(reading);
            return message;
        } catch (JsonMappingException e) {
            throw explain(e);
        } catch (IOException e) {
            throw JsonText.explain(e);
        }
    }

    /** Reads a record that is not a message from its fields' values, as strictly as a message is read. */
    public <T> T bind(Class<T> type, Map<String, String> fields) throws MalformedException {
        try {
            byte[] json = mapper.writeValueAsBytes(fields);
            return decode(type, json, 0, json.length);
        } catch (IOException e) {
            throw JsonText.explain(e);
        }
    }

    @Override
    public String toJson(Class<?> type, byte[] bytes, int offset, int length) {
        return new String(bytes, offset, length, UTF_8).strip();
    }

    @Override
    public byte[] fromJson(Class<?> type, String json) {
        return GameMessages.checkSize(new Frame(0, json.getBytes(UTF_8)), type).body();
    }

    @Override
    public String blankJson(Class<?> type) {
        return blank(type, 0).toPrettyString();
    }

    /** Made from the declarations, since a record may refuse to be built from zero values. */
    private JsonNode blank(Class<?> type, int depth) {
        if (type.isRecord() && depth < 4) {
            ObjectNode fields = mapper.createObjectNode();
            Arrays.stream(type.getRecordComponents())
                    .forEach(part -> fields.set(part.getName(), blank(part.getType(), depth + 1)));
            return fields;
        } else if (type.isArray() || Collection.class.isAssignableFrom(type)) {
            return mapper.createArrayNode();
        } else if (Map.class.isAssignableFrom(type)) {
            return mapper.createObjectNode();
        } else if (type.isEnum() && type.getEnumConstants().length > 0) {
            return mapper.valueToTree(type.getEnumConstants()[0]);
        }
        Class<?> plain = MethodType.methodType(type).unwrap().returnType();
        return mapper.valueToTree(
                plain.isPrimitive()
                        ? com.fasterxml.jackson.databind.util.ClassUtil.defaultValue(plain)
                        : type == String.class ? "" : null);
    }

    @Override
    public String hashOf(List<Class<?>> types) {
        return MessageHash.ofRecords(types);
    }

    @Override
    public void prepare(Class<?> type) {
        reader(type);
        writer(type);
    }

    private ObjectReader reader(Class<?> type) {
        ObjectReader known = readers.get(type);
        return known != null ? known : readers.computeIfAbsent(type, mapper::readerFor);
    }

    private Writer writer(Class<?> type) {
        Writer known = writers.get(type);
        return known != null ? known : writers.computeIfAbsent(type, this::newWriter);
    }

    private Writer newWriter(Class<?> type) {
        int id = idOf(type);
        try {
            JsonSerializer<Object> whole =
                    mapper.getSerializerProviderInstance().findValueSerializer(type, null);
            return new Writer(id, whole.unwrappingSerializer(com.fasterxml.jackson.databind.util.NameTransformer.NOP));
        } catch (JsonMappingException e) {
            throw new IllegalArgumentException(
                    type.getName() + " cannot be written as JSON: " + e.getOriginalMessage(), e);
        }
    }

    private static MalformedException explain(JsonMappingException failure) {
        if (failure.getCause() instanceof IOException syntax) {
            return JsonText.explain(syntax);
        }
        String field = failure.getPath().stream()
                .map(step -> step.getFieldName() != null ? "." + step.getFieldName() : "[" + step.getIndex() + "]")
                .collect(Collectors.joining());
        // A record that checks its own values has the best words for what is wrong.
        String detail = failure instanceof ValueInstantiationException && failure.getCause() != null
                ? String.valueOf(failure.getCause().getMessage())
                : failure instanceof InvalidFormatException wrong
                                && wrong.getTargetType().isEnum()
                        ? wrong.getValue() + " is not one of the names "
                                + Arrays.toString(wrong.getTargetType().getEnumConstants()) + "."
                        : failure.getOriginalMessage();
        return new MalformedException(
                (field.isEmpty() ? "The message" : "Field " + field.substring(1)) + " is wrong: " + detail);
    }
}
