package dev.lanyard.engine.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.KeyDeserializer;
import com.fasterxml.jackson.databind.deser.std.StdDeserializer;
import com.fasterxml.jackson.databind.deser.std.StdScalarDeserializer;
import com.fasterxml.jackson.databind.module.SimpleModule;
import dev.lanyard.engine.json.JsonScalars.Scalar;
import java.io.IOException;
import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Has Jackson read {@link JsonScalars} wherever one can stand: as a value, as an array's item and as a map's key. */
final class ExactScalars extends SimpleModule {
    private static final long serialVersionUID = 1;

    ExactScalars() {
        for (Scalar scalar : JsonScalars.ALL) {
            add(scalar.boxed(), new Value(scalar.boxed(), scalar));
            addKeyDeserializer(scalar.boxed(), new Key(scalar));
            Class<?> primitive = scalar.primitive();
            if (primitive != null) {
                add(primitive, new Value(primitive, scalar));
            }
            // An array of characters is a string.
            if (primitive != null && primitive != char.class) {
                add(primitive.arrayType(), new Items(new Value(primitive, scalar)));
            }
        }
    }

    @SuppressWarnings("unchecked")
    private void add(Class<?> type, JsonDeserializer<Object> reader) {
        addDeserializer((Class<Object>) type, reader);
    }

    private static final class Value extends StdScalarDeserializer<Object> {
        private static final long serialVersionUID = 1;

        private final transient Scalar scalar;
        private final transient Object zero;

        Value(Class<?> type, Scalar scalar) {
            super(type);
            this.scalar = scalar;
            zero = scalar.zero();
        }

        @Override
        public Object deserialize(JsonParser json, DeserializationContext context) throws IOException {
            if (!json.currentToken().isScalarValue()) {
                return context.handleUnexpectedToken(handledType(), json);
            }
            try {
                return scalar.read(json);
            } catch (IllegalArgumentException e) {
                return context.reportInputMismatch(this, "%s", e.getMessage());
            }
        }

        @Override
        public @Nullable Object getNullValue(DeserializationContext context) {
            return handledType().isPrimitive() ? zero : null;
        }

        @Override
        public Object getEmptyValue(DeserializationContext context) {
            return zero;
        }
    }

    private static final class Key extends KeyDeserializer {
        private final Scalar scalar;

        Key(Scalar scalar) {
            this.scalar = scalar;
        }

        @Override
        public Object deserializeKey(String key, DeserializationContext context) throws IOException {
            try {
                return scalar.parse(key);
            } catch (IllegalArgumentException e) {
                return context.reportInputMismatch(scalar.boxed(), "The key %s", e.getMessage());
            }
        }
    }

    private static final class Items extends StdDeserializer<Object> {
        private static final long serialVersionUID = 1;

        private final Value item;

        Items(Value item) {
            super(item.handledType().arrayType());
            this.item = item;
        }

        @Override
        public Object deserialize(JsonParser json, DeserializationContext context) throws IOException {
            if (handledType() == byte[].class && json.hasToken(JsonToken.VALUE_STRING)) {
                return json.getBinaryValue(context.getBase64Variant());
            }
            if (!json.isExpectedStartArrayToken()) {
                return context.handleUnexpectedToken(handledType(), json);
            }
            List<Object> items = new ArrayList<>();
            try {
                while (json.nextToken() != JsonToken.END_ARRAY) {
                    items.add(item.deserialize(json, context));
                }
            } catch (JsonMappingException e) {
                throw JsonMappingException.wrapWithPath(e, handledType(), items.size());
            }
            Object array = Array.newInstance(item.handledType(), items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(array, i, items.get(i));
            }
            return array;
        }

        @Override
        public Object getEmptyValue(DeserializationContext context) {
            return Array.newInstance(item.handledType(), 0);
        }
    }
}
