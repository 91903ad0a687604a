package dev.lanyard.engine.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Reads numbers, booleans and characters from JSON, or refuses: it never gives another value than the one written. */
final class JsonScalars {
    /** From here on, a double stands for several whole numbers. */
    private static final BigDecimal FIRST_INEXACT = BigDecimal.valueOf(1L << 53);

    private static final int MAX_DIGITS = 1000;
    private static final int MAX_QUOTED = 40;

    static final List<Scalar> ALL = List.of(
            new Whole(byte.class, Byte.class, Byte.MIN_VALUE, Byte.MAX_VALUE, value -> (byte) value),
            new Whole(short.class, Short.class, Short.MIN_VALUE, Short.MAX_VALUE, value -> (short) value),
            new Whole(int.class, Integer.class, Integer.MIN_VALUE, Integer.MAX_VALUE, value -> (int) value),
            new Whole(long.class, Long.class, Long.MIN_VALUE, Long.MAX_VALUE, value -> value),
            new Real(float.class, Float.class),
            new Real(double.class, Double.class),
            new Plain(boolean.class, Boolean.class, false, JsonScalars::flag),
            new Plain(char.class, Character.class, '\0', JsonScalars::character),
            new Plain(null, BigInteger.class, BigInteger.ZERO, JsonScalars::whole));

    private JsonScalars() {}

    /** Its methods throw {@link IllegalArgumentException}, saying why the value does not fit. */
    sealed interface Scalar {
        @Nullable
        Class<?> primitive();

        Class<?> boxed();

        Object zero();

        /** From a string, a map's key, or any other scalar's spelling. */
        Object parse(String text);

        /** From the parser's token, which is a scalar. */
        default Object read(JsonParser json) throws IOException {
            if (boxed() == Character.class && !json.hasToken(JsonToken.VALUE_STRING)) {
                throw refusal(json.getText(), "is not in quotes, as a character has to be.");
            }
            return parse(json.getText());
        }
    }

    private record Plain(@Nullable Class<?> primitive, Class<?> boxed, Object zero, Function<String, Object> parser)
            implements Scalar {
        @Override
        public Object parse(String text) {
            return parser.apply(text);
        }
    }

    private record Whole(Class<?> primitive, Class<?> boxed, long min, long max, LongFunction<Object> box)
            implements Scalar {
        @Override
        public Object zero() {
            return box.apply(0);
        }

        @Override
        public Object read(JsonParser json) throws IOException {
            if (json.hasToken(JsonToken.VALUE_NUMBER_INT)
                    && json.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
                long value = json.getLongValue();
                if (value >= min && value <= max) {
                    return box.apply(value);
                }
            }
            return parse(json.getText());
        }

        @Override
        public Object parse(String text) {
            BigInteger value = whole(text);
            if (value.bitLength() >= Long.SIZE || value.longValue() < min || value.longValue() > max) {
                throw refusal(text, "is outside the range of " + primitive + ", " + min + " to " + max + ".");
            }
            return box.apply(value.longValue());
        }
    }

    /** Rounding to the nearest value is the nature of these types. Becoming infinite is not. */
    private record Real(Class<?> primitive, Class<?> boxed) implements Scalar {
        @Override
        public Object zero() {
            return parse("0");
        }

        @Override
        public Object read(JsonParser json) throws IOException {
            if (json.currentToken().isNumeric()) {
                Number value =
                        primitive == float.class ? (Number) json.getFloatValue() : (Number) json.getDoubleValue();
                if (Double.isFinite(value.doubleValue())) {
                    return value;
                }
            }
            return parse(json.getText());
        }

        @Override
        public Object parse(String text) {
            String word = text.strip().replaceFirst("INF$", "Infinity");
            boolean named = word.matches("NaN|[+-]?Infinity");
            if (!named) {
                decimal(text);
            }
            Number value = primitive == float.class ? (Number) Float.valueOf(word) : (Number) Double.valueOf(word);
            if (!named && !Double.isFinite(value.doubleValue())) {
                throw refusal(text, "is outside the range of " + primitive + ".");
            }
            return value;
        }
    }

    /** Engines with one number type, such as Godot's, write 3 as 3.0. */
    private static BigInteger whole(String text) {
        BigDecimal value = decimal(text);
        if (value.abs().compareTo(FIRST_INEXACT) >= 0 && text.matches("(?s).*[.eE].*")) {
            throw refusal(
                    text,
                    "is a floating-point number of 2^53 or more, which may have been rounded. Send the digits alone; in JavaScript, use a BigInt.");
        }
        if (value.signum() != 0 && value.stripTrailingZeros().scale() > 0) {
            throw refusal(text, "is not a whole number.");
        }
        return value.signum() == 0 ? BigInteger.ZERO : value.toBigIntegerExact();
    }

    private static BigDecimal decimal(String text) {
        if (text.length() > MAX_DIGITS) {
            throw refusal(text, "has more than " + MAX_DIGITS + " digits.");
        }
        try {
            return new BigDecimal(text.strip());
        } catch (NumberFormatException e) {
            throw refusal(text, "is not a finite number.");
        }
    }

    private static Object flag(String text) {
        return switch (text.strip()) {
            case "true", "True", "TRUE", "1" -> true;
            case "false", "False", "FALSE", "0" -> false;
            default -> throw refusal(text, "is neither true nor false.");
        };
    }

    private static Object character(String text) {
        if (text.length() != 1) {
            throw refusal(text, "is not one character.");
        }
        return text.charAt(0);
    }

    private static IllegalArgumentException refusal(String text, String why) {
        String shown = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
        return new IllegalArgumentException((shown.isBlank() ? "An empty string" : shown) + " " + why);
    }
}
