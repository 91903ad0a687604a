package dev.lanyard.tools.gen;

import dev.lanyard.tools.gen.WireType.Named;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;

/** {@code messages.js}, which has the ids, and {@code messages.d.ts}, which has the types. */
final class WebModule {
    private final SourceBuilder values = new SourceBuilder(2);
    private final SourceBuilder types = new SourceBuilder(2);

    private WebModule(String hash) {
        constant("messageHash", "string", "\"" + hash + "\"");
    }

    static Map<String, String> ofJson(MessageSchema schema) {
        WebModule module = new WebModule(schema.hash());
        module.types
                .gap()
                .indent("export interface MessageType<T> {")
                .line("readonly id: number;")
                .line("readonly encode?: (message: T) => Uint8Array;")
                .line("readonly decode?: (body: Uint8Array) => T;")
                .close();
        FloatFields floats = new FloatFields(schema);
        floats.declare(module.values);
        schema.types().forEach((type, declaration) -> module.declare(schema, type, declaration, floats.areIn(type)));
        return module.files();
    }

    /** Only ids and full names: a protobuf library supplies {@code encode} and {@code decode}. */
    static Map<String, String> ofProtobuf(List<ProtoSchema.Entry> messages, String hash) {
        WebModule module = new WebModule(hash);
        Identifiers taken = new Identifiers();
        for (ProtoSchema.Entry message : messages) {
            module.constant(
                    taken.claim(Identifiers.pascal(String.join("", message.path()))),
                    "{ readonly id: number; readonly name: string }",
                    "{ id: " + message.id() + ", name: \"" + message.fullName() + "\" }");
        }
        return module.files();
    }

    private Map<String, String> files() {
        return Map.of("messages.js", values.toString(), "messages.d.ts", types.toString());
    }

    private void constant(String name, String type, String value) {
        values.line("export const " + name + " = " + value + ";");
        types.line("export const " + name + ": " + type + ";");
    }

    private void declare(MessageSchema schema, Named type, Declaration declaration, boolean hasFloats) {
        String name = schema.name(type);
        types.gap();
        if (declaration instanceof Declaration.Struct struct) {
            types.indent("export interface " + name + " {");
            struct.members()
                    .forEach(member ->
                            types.line(member.name() + (member.shape() instanceof WireType.Maybe ? "?: " : ": ")
                                    + type(schema, member.shape()) + ";"));
            types.close();
        } else if (declaration instanceof Declaration.Constants constants) {
            union(name, constants.names().stream().map(constant -> "\"" + constant + "\""));
        } else if (declaration instanceof Declaration.Choice choice) {
            union(
                    name,
                    choice.cases().stream()
                            .map(option -> "({ \"@type\": \"" + option.type().getSimpleName() + "\" } & "
                                    + schema.name(option) + ")"));
        }
        if (schema.ids().containsKey(type)) {
            String floats = hasFloats ? ", name: \"" + name + "\", " + FloatFields.TABLE : "";
            constant(name, "MessageType<" + name + ">", "{ id: " + schema.ids().get(type) + floats + " }");
        }
    }

    private void union(String name, Stream<String> options) {
        types.line("export type " + name + " = "
                + options.reduce((left, right) -> left + " | " + right).orElse("never") + ";");
    }

    private static String type(MessageSchema schema, WireType shape) {
        if (shape instanceof WireType.Maybe maybe) {
            return type(schema, maybe.value()) + " | null";
        } else if (shape instanceof WireType.ListOf list) {
            String item = type(schema, list.item());
            return (list.item() instanceof WireType.Maybe ? "(" + item + ")" : item) + "[]";
        } else if (shape instanceof WireType.MapOf map) {
            String key = map.key() instanceof Named named && named.type().isEnum()
                    ? "[key in " + schema.name(named) + "]?"
                    : "[key: string]";
            return "{ " + key + ": " + type(schema, map.value()) + " }";
        } else if (shape instanceof Named named) {
            return schema.name(named);
        }
        return switch ((WireType.Scalar) shape) {
            case BOOL -> "boolean";
            case BYTE, SHORT, INT, LONG, FLOAT, DOUBLE -> "number";
            case CHAR, STRING, UUID, BYTES -> "string";
        };
    }
}
