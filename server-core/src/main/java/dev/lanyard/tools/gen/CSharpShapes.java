package dev.lanyard.tools.gen;

import dev.lanyard.tools.gen.WireType.ListOf;
import dev.lanyard.tools.gen.WireType.MapOf;
import dev.lanyard.tools.gen.WireType.Maybe;
import dev.lanyard.tools.gen.WireType.Named;
import dev.lanyard.tools.gen.WireType.Scalar;
import java.util.Optional;
import java.util.UUID;

/** The C# for a shape: its type, its zero value, and the expressions that read and write it. */
record CSharpShapes(MessageSchema schema) {
    // Fully qualified, since a game may have a type of any of these names.
    static final String WRITER = "global::Lanyard.Json.JsonWriter";
    static final String VALUE = "global::Lanyard.Json.JsonValue";
    static final String UNKNOWN_CASE = "global::Lanyard.Json.UnknownCase";
    static final String GENERIC = "global::System.Collections.Generic.";
    private static final String GUID = "global::System.Guid";

    /** {@code read} has {@code %s} for the JSON value. */
    private record Primitive(String type, String read) {}

    String type(WireType shape) {
        if (shape instanceof Maybe maybe) {
            return type(maybe.value()) + (isValueType(maybe.value()) ? "?" : "");
        } else if (shape instanceof ListOf list) {
            return GENERIC + "List<" + type(list.item()) + ">";
        } else if (shape instanceof MapOf map) {
            return GENERIC + "Dictionary<" + type(map.key()) + ", " + type(map.value()) + ">";
        }
        return shape instanceof Named named
                ? schema.name(named)
                : primitive((Scalar) shape).type();
    }

    /** Empty where C#'s own default is the zero value. */
    Optional<String> zero(WireType shape) {
        if (shape instanceof Maybe || isValueType(shape)) {
            return Optional.empty();
        }
        return Optional.of(
                shape == Scalar.STRING ? "\"\"" : shape == Scalar.BYTES ? "new byte[0]" : "new " + type(shape) + "()");
    }

    /** {@code depth} keeps the parameters of nested lambdas apart. */
    String read(WireType shape, String json, int depth) {
        String item = "item" + depth;
        if (shape instanceof Maybe maybe) {
            return json + ".IsNull ? (" + type(shape) + ")null : " + read(maybe.value(), json, depth);
        } else if (shape instanceof ListOf list) {
            return json + ".AsList(" + item + " => " + read(list.item(), item, depth + 1) + ")";
        } else if (shape instanceof MapOf map) {
            String key = "key" + depth;
            return json + ".AsMap(" + key + " => " + readKey(map.key(), key) + ", " + item + " => "
                    + read(map.value(), item, depth + 1) + ")";
        }
        return shape instanceof Named named
                ? "Read" + schema.name(named) + "(" + json + ")"
                : primitive((Scalar) shape).read().replace("%s", json);
    }

    /** An expression whose value is the writer. */
    String write(WireType shape, String writer, String value, int depth) {
        String inner = "json" + depth;
        String item = "item" + depth;
        String eachItem = "(" + inner + ", " + item + ") => ";
        if (shape instanceof Maybe maybe) {
            return isValueType(maybe.value())
                    ? "Optional(" + writer + ", " + value + ", " + eachItem
                            + write(maybe.value(), inner, item, depth + 1) + ")"
                    : write(maybe.value(), writer, value, depth);
        } else if (shape instanceof ListOf list) {
            return writer + ".List(" + value + ", " + eachItem + write(list.item(), inner, item, depth + 1) + ")";
        } else if (shape instanceof MapOf map) {
            String key = "key" + depth;
            return writer + ".Map(" + value + ", " + key + " => " + writeKey(map.key(), key) + ", " + eachItem
                    + write(map.value(), inner, item, depth + 1) + ")";
        } else if (shape instanceof Named named) {
            return "Write" + schema.name(named) + "(" + writer + ", " + value + ")";
        }
        return writer + ".Value(" + value + (shape == Scalar.CHAR || shape == Scalar.UUID ? ".ToString()" : "") + ")";
    }

    /** A key is a string in JSON: the value itself if that is a string, and otherwise the value's JSON. */
    private String readKey(WireType shape, String key) {
        String json = isText(shape) ? "new " + WRITER + "().Value(" + key + ").ToString()" : key;
        return shape == Scalar.STRING ? key : read(shape, VALUE + ".Parse(" + json + ")", 0);
    }

    private String writeKey(WireType shape, String key) {
        String json = write(shape, "new " + WRITER + "()", key, 0) + ".ToString()";
        return shape == Scalar.STRING ? key : isText(shape) ? VALUE + ".Parse(" + json + ").AsString()" : json;
    }

    private static boolean isText(WireType shape) {
        return shape == Scalar.CHAR || shape == Scalar.UUID || isEnum(shape);
    }

    private static boolean isValueType(WireType shape) {
        return isEnum(shape) || (shape instanceof Scalar && shape != Scalar.STRING && shape != Scalar.BYTES);
    }

    private static boolean isEnum(WireType shape) {
        return shape instanceof Named named && named.type().isEnum();
    }

    private static Primitive primitive(Scalar scalar) {
        return switch (scalar) {
            case BOOL -> new Primitive("bool", "%s.AsBool()");
            case BYTE -> new Primitive("sbyte", "%s.AsSByte()");
            case SHORT -> new Primitive("short", "%s.AsShort()");
            case INT -> new Primitive("int", "%s.AsInt()");
            case LONG -> new Primitive("long", "%s.AsLong()");
            case FLOAT -> new Primitive("float", "%s.AsFloat()");
            case DOUBLE -> new Primitive("double", "%s.AsDouble()");
            case CHAR -> new Primitive("char", "(%s.AsString() + '\\0')[0]");
            case STRING -> new Primitive("string", "%s.AsString()");
            case UUID -> new Primitive(GUID, "%s.IsNull ? " + GUID + ".Empty : " + GUID + ".Parse(%s.AsString())");
            case BYTES -> new Primitive("byte[]", "%s.AsBytes()");
        };
    }
}
