package dev.lanyard.engine.tables;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.lanyard.engine.json.PlainData;
import dev.lanyard.wire.Names;
import java.lang.invoke.MethodType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads the cells of one column: single values of a type, or lists of them. */
record Cells(Class<?> type, boolean list) {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Pattern SPACE_AROUND =
            Pattern.compile("^[\\s\\h\\u200B\\uFEFF]+|(?<![\\s\\h\\u200B\\uFEFF])[\\s\\h\\u200B\\uFEFF]++$");

    /** What a failed formula leaves, in any language: #REF!, #NAME?, #DIV/0!, #N/A. */
    private static final Pattern FORMULA_ERROR = Pattern.compile("#([\\p{Lu}¡¿/0]{3,}[!?]|N/[ADB]|NV|Н/Д)");

    // Spreadsheets write TRUE and FALSE in their own language.
    private static final Set<String> TRUE =
            words("true yes y 1 x on wahr vrai verdadero verdadeiro vero waar prawda pravda"
                    + " истина sant sann sand tosi igaz doğru αληθες");
    private static final Set<String> FALSE = words("false no n 0 off falsch faux falso onwaar fałsz nepravda"
            + " ложь falskt usann falsk epätosi hamis yanliş ψευδες");

    /** Empty if no cell can hold this component. */
    static Optional<Cells> of(RecordComponent component) {
        Class<?> type = component.getType();
        Class<?> item = type.isArray()
                ? type.getComponentType()
                : Collection.class.isAssignableFrom(type)
                                && component.getGenericType() instanceof ParameterizedType generic
                                && generic.getActualTypeArguments()[0] instanceof Class<?> argument
                        ? argument
                        : type;
        return PlainData.isScalar(item)
                ? Optional.of(new Cells(MethodType.methodType(item).wrap().returnType(), item != type))
                : Optional.empty();
    }

    static String trim(String text) {
        return SPACE_AROUND.matcher(text).replaceAll("");
    }

    /** The parts of a cell that should be numbers. */
    Stream<String> numbersIn(String text) {
        return Number.class.isAssignableFrom(type) ? parts(text) : Stream.empty();
    }

    private Stream<String> parts(String text) {
        return list
                ? Arrays.stream(text.split("\\|")).map(Cells::trim).filter(part -> !part.isEmpty())
                : Stream.of(text);
    }

    /**
     * Reads a cell that is not empty.
     *
     * @throws IllegalArgumentException saying what is wrong with it
     */
    JsonNode read(String text, Numbers numbers) {
        if (FORMULA_ERROR.matcher(text).matches()) {
            throw new IllegalArgumentException(text + " is a formula's error.");
        }
        return list
                ? NODES.arrayNode()
                        .addAll(parts(text).map(part -> value(part, numbers)).toList())
                : value(text, numbers);
    }

    private JsonNode value(String text, Numbers numbers) {
        if (type == Double.class || type == Float.class) {
            double value = numbers.fraction(text).doubleValue();
            if (Double.isInfinite(type == Float.class ? (float) value : value)) {
                throw new IllegalArgumentException(quote(text) + " is too large.");
            }
            return NODES.numberNode(value);
        } else if (Number.class.isAssignableFrom(type)) {
            return whole(text, numbers.whole(text));
        } else if (type == Boolean.class) {
            if (!TRUE.contains(Names.key(text)) && !FALSE.contains(Names.key(text))) {
                throw new IllegalArgumentException(quote(text) + " is not TRUE or FALSE.");
            }
            return NODES.booleanNode(TRUE.contains(Names.key(text)));
        } else if (type.isEnum()) {
            return NODES.textNode(constant(text));
        }
        return NODES.textNode(text.replace("\r\n", "\n"));
    }

    private JsonNode whole(String text, java.math.BigInteger value) {
        int bits = type == Byte.class
                ? Byte.SIZE
                : type == Short.class
                        ? Short.SIZE
                        : type == Integer.class ? Integer.SIZE : type == Long.class ? Long.SIZE : Integer.MAX_VALUE;
        if (value.bitLength() >= bits) {
            throw new IllegalArgumentException(quote(text) + " does not fit in " + bits + " bits.");
        }
        return NODES.numberNode(value);
    }

    private String constant(String text) {
        List<String> names = Arrays.stream(type.getEnumConstants())
                .map(constant -> ((Enum<?>) constant).name())
                .toList();
        List<String> alike = names.contains(text)
                ? List.of(text)
                : names.stream()
                        .filter(name -> CsvGrid.key(name).equals(CsvGrid.key(text)))
                        .toList();
        if (alike.size() != 1) {
            throw new IllegalArgumentException(quote(text) + " is not one of " + String.join(", ", names) + ".");
        }
        return alike.get(0);
    }

    static String quote(String text) {
        return "\"" + (text.length() > 40 ? text.substring(0, 40) + "..." : text) + "\"";
    }

    private static Set<String> words(String all) {
        return Arrays.stream(all.split(" ")).map(Names::key).collect(Collectors.toSet());
    }
}
