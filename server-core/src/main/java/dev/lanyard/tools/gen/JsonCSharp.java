package dev.lanyard.tools.gen;

import static dev.lanyard.tools.gen.CSharpShapes.VALUE;
import static dev.lanyard.tools.gen.CSharpShapes.WRITER;

import dev.lanyard.tools.gen.Declaration.Member;
import dev.lanyard.tools.gen.WireType.Named;
import java.util.List;
import java.util.Map;

/** A JSON game's C#: its types, and a class with the serialiser and a method that reads and one that writes each type. */
final class JsonCSharp {
    private static final String UNKNOWN_CONSTANTS = "global::Lanyard.Json.UnknownConstants";

    private final MessageSchema schema;
    private final CSharpShapes shapes;
    private final String namespace;
    private final SourceBuilder code = new SourceBuilder(4);

    private JsonCSharp(MessageSchema schema, String namespace) {
        this.schema = schema;
        this.shapes = new CSharpShapes(schema);
        this.namespace = namespace;
    }

    static String of(MessageSchema schema, String namespace) {
        return new JsonCSharp(schema, namespace).file();
    }

    private String file() {
        code.open("namespace " + namespace);
        schema.types().forEach(new CSharpTypes(schema, code)::declare);
        code.gap();
        Registry.open(
                code,
                TypeNames.REGISTRY,
                "Json",
                schema.hash(),
                schema.ids().entrySet().stream()
                        .map(message -> ".AddJson<%1$s>(%2$s, (json, value) => Write%1$s(json, value), Read%1$s)"
                                .formatted(schema.name(message.getKey()), message.getValue()))
                        .toList());
        schema.types().forEach((type, declaration) -> {
            String name = schema.name(type);
            if (declaration instanceof Declaration.Struct struct) {
                struct(name, CSharpTypes.fields(name, struct));
            } else if (declaration instanceof Declaration.Constants constants) {
                constants(name, CSharpTypes.constants(constants));
            } else if (declaration instanceof Declaration.Choice choice) {
                choice(name, schema.unknownCaseOf(type), choice.cases());
            }
        });
        code.gap()
                .open("private static " + WRITER + " Optional<T>(" + WRITER + " json, T? value, global::System.Action<"
                        + WRITER + ", T> write) where T : struct");
        code.line("if (value.HasValue) write(json, value.Value); else json.Null();")
                .line("return json;")
                .close();
        return code.close().close().toString();
    }

    private void struct(String name, Map<String, Member> fields) {
        beginRead(name).open("return new " + name);
        fields.forEach((field, member) ->
                code.line(field + " = " + shapes.read(member.shape(), "json[\"" + member.name() + "\"]", 1) + ","));
        code.close("};").close();

        beginWrite(name, ", string tag = null").line("if (value == null) return json.Null();");
        code.line("json.BeginObject();").line("if (tag != null) json.Name(\"@type\").Value(tag);");
        fields.forEach((field, member) -> code.line(
                shapes.write(member.shape(), "json.Name(\"" + member.name() + "\")", "value." + field, 1) + ";"));
        code.line("return json.EndObject();").close();
    }

    private void constants(String name, Map<String, String> constants) {
        String prefix = "global::" + namespace + "." + name + ".";
        beginRead(name).open("switch (json.AsString())").line("case \"\": return default(" + name + ");");
        constants.forEach((constant, json) -> code.line("case \"" + json + "\": return " + prefix + constant + ";"));
        endSwitch("return (" + name + ")" + UNKNOWN_CONSTANTS + ".NumberOf(json.AsString());");

        beginWrite(name, "").open("switch (value)");
        constants.forEach(
                (constant, json) -> code.line("case " + prefix + constant + ": return json.Value(\"" + json + "\");"));
        endSwitch("return json.Value(" + UNKNOWN_CONSTANTS + ".NameOf((int)value) ?? " + refuse(name) + ");");
    }

    private void choice(String name, String unknown, List<Named> cases) {
        beginRead(name).line("if (json.IsNull) return null;").open("switch (json[\"@type\"].AsString())");
        cases.forEach(option -> code.line(
                "case \"" + option.type().getSimpleName() + "\": return Read" + schema.name(option) + "(json);"));
        endSwitch("return new " + unknown + "(json);");

        beginWrite(name, "").line("if (value == null) return json.Null();");
        cases.forEach(option -> code.line("if (value is %1$s) return Write%1$s(json, (%1$s)value, \"%2$s\");"
                .formatted(schema.name(option), option.type().getSimpleName())));
        code.line("return (value as " + unknown + " ?? " + refuse(name) + ").WriteTo(json);")
                .close();
    }

    private SourceBuilder beginRead(String name) {
        return code.gap().open("public static " + name + " Read" + name + "(" + VALUE + " json)");
    }

    private SourceBuilder beginWrite(String name, String more) {
        return code.gap()
                .open("public static " + WRITER + " Write" + name + "(" + WRITER + " json, " + name + " value" + more
                        + ")");
    }

    private void endSwitch(String otherwise) {
        code.line("default: " + otherwise).close().close();
    }

    private static String refuse(String type) {
        return "throw new global::System.FormatException(value + \" is no " + type + ".\")";
    }
}
