package dev.lanyard.engine.state;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Writes single values, and reads them into a type only if they stay what they were. */
final class Scalars {
    /** More than any whole number that a game means, and few enough to work out quickly. */
    private static final int MAX_EXPONENT = 10_000;

    private static final Set<String> FRACTIONS = Set.of("float", "Float", "double", "Double");
    private static final Set<String> WHOLE =
            Set.of("byte", "Byte", "short", "Short", "int", "Integer", "long", "Long", "BigInteger");
    private static final Set<String> NOT_FINITE = Set.of("NaN", "Infinity", "-Infinity");
    static final String BYTES = "byte[]";

    private Scalars() {}

    static void write(Object value, JsonGenerator out) throws IOException {
        if (value instanceof Integer || value instanceof Long || value instanceof Short || value instanceof Byte) {
            out.writeNumber(((Number) value).longValue());
        } else if (value instanceof Float number) {
            out.writeNumber(number);
        } else if (value instanceof Double number) {
            out.writeNumber(number);
        } else if (value instanceof Boolean flag) {
            out.writeBoolean(flag);
        } else if (value instanceof BigInteger number) {
            out.writeNumber(number);
        } else {
            out.writeString(value.toString());
        }
    }

    static Object zero(Class<?> type) {
        return requireNonNull(
                type == String.class
                        ? ""
                        : type == UUID.class
                                ? new UUID(0, 0)
                                : type == BigInteger.class
                                        ? BigInteger.ZERO
                                        : Array.get(Array.newInstance(unboxed(type), 1), 0));
    }

    private static Class<?> unboxed(Class<?> type) {
        return type.isPrimitive() ? type : MethodType.methodType(type).unwrap().returnType();
    }

    /** The token that a map's key of the named type would have been as a value. */
    static JsonToken tokenOfKey(String type, String key) {
        if (type.equalsIgnoreCase("boolean") && (key.equals("true") || key.equals("false"))) {
            return key.equals("true") ? JsonToken.VALUE_TRUE : JsonToken.VALUE_FALSE;
        }
        return WHOLE.contains(type)
                ? JsonToken.VALUE_NUMBER_INT
                : FRACTIONS.contains(type) && !NOT_FINITE.contains(key)
                        ? JsonToken.VALUE_NUMBER_FLOAT
                        : JsonToken.VALUE_STRING;
    }

    /** Whether a JSON string of the named type is text, and not the spelling of bytes or of a number. */
    static boolean isText(@Nullable String stored) {
        return stored == null || !(stored.equals(BYTES) || FRACTIONS.contains(stored));
    }

    /**
     * The value as this type, or null if it would not be the same.
     *
     * @param stored the name of the type that it was written as, if that is known
     */
    static @Nullable Object read(Class<?> type, JsonToken token, String text, @Nullable String stored) {
        try {
            if (token.isBoolean()) {
                return unboxed(type) == boolean.class ? token == JsonToken.VALUE_TRUE : null;
            } else if (token.isNumeric()) {
                return number(unboxed(type), token, text, stored);
            } else if (NOT_FINITE.contains(text)
                    && FRACTIONS.contains(type.getSimpleName())
                    && (stored == null || FRACTIONS.contains(stored))) {
                return unboxed(type) == float.class ? (Object) Float.valueOf(text) : (Object) Double.valueOf(text);
            }
            return isText(stored) ? text(type, text, stored) : null;
        } catch (ArithmeticException | IllegalArgumentException doesNotFit) {
            return null;
        }
    }

    /** As {@link #read}, but a number may be spelled as text and text as a number, as people write them. */
    static @Nullable Object readLoosely(Class<?> type, JsonToken token, String text) {
        if (type == String.class) {
            return text;
        } else if (unboxed(type) == boolean.class) {
            return (text.equals("1") || text.equalsIgnoreCase("true"))
                    ? Boolean.TRUE
                    : (text.equals("0") || text.equalsIgnoreCase("false")) ? Boolean.FALSE : null;
        }
        return token == JsonToken.VALUE_STRING ? read(type, JsonToken.VALUE_NUMBER_FLOAT, text.strip(), null) : null;
    }

    private static @Nullable Object text(Class<?> type, String text, @Nullable String stored) {
        if (type == UUID.class) {
            UUID id = UUID.fromString(text);
            return id.toString().equals(stored == null ? text.toLowerCase(Locale.ROOT) : text) ? id : null;
        }
        return type == String.class ? text : unboxed(type) == char.class && text.length() == 1 ? text.charAt(0) : null;
    }

    private static @Nullable Object number(Class<?> type, JsonToken token, String text, @Nullable String stored) {
        boolean fraction = token == JsonToken.VALUE_NUMBER_FLOAT;
        if (type == double.class) {
            double value = Double.parseDouble(text);
            return Double.isFinite(value) && (fraction || isExactly(text, value, Double.toString(value)))
                    ? value
                    : null;
        } else if (type == float.class) {
            float value = Float.parseFloat(text);
            boolean same = fraction && (stored == null || stored.equalsIgnoreCase("float"));
            return Float.isFinite(value) && (same || isExactly(text, value, Float.toString(value))) ? value : null;
        }
        BigDecimal value = new BigDecimal(text);
        boolean negativeZero = value.signum() == 0 && fraction && text.startsWith("-");
        if (negativeZero || Math.abs((long) value.scale()) > MAX_EXPONENT) {
            return null;
        } else if (type == int.class) {
            return value.intValueExact();
        } else if (type == long.class) {
            return value.longValueExact();
        } else if (type == short.class) {
            return value.shortValueExact();
        } else if (type == byte.class) {
            return value.byteValueExact();
        }
        return type == BigInteger.class ? value.toBigIntegerExact() : null;
    }

    /** Whether the number is the text's, either to the last bit or as Java prints it. */
    private static boolean isExactly(String text, double value, String printed) {
        BigDecimal wanted = new BigDecimal(text);
        return wanted.compareTo(new BigDecimal(printed)) == 0 || wanted.compareTo(new BigDecimal(value)) == 0;
    }
}
