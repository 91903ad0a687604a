package dev.lanyard.tools.gen;

import dev.lanyard.tools.gen.Declaration.Member;
import dev.lanyard.tools.gen.WireType.Named;
import dev.lanyard.tools.gen.WireType.Scalar;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** A JSON game's types as plain C# classes, enums and interfaces. */
final class CSharpTypes {
    private static final String VIEWS = "global::Lanyard.Views.";

    private final MessageSchema schema;
    private final CSharpShapes shapes;
    private final SourceBuilder code;

    CSharpTypes(MessageSchema schema, SourceBuilder code) {
        this.schema = schema;
        this.shapes = new CSharpShapes(schema);
        this.code = code;
    }

    /** The members by their names in C#, where none may be called as its class or as a method of every object. */
    static Map<String, Member> fields(String owner, Declaration.Struct struct) {
        Identifiers taken = new Identifiers(
                owner,
                "Equals",
                "Finalize",
                "GetHashCode",
                "GetType",
                "MemberwiseClone",
                "ReferenceEquals",
                "ToString");
        Map<String, Member> fields = new LinkedHashMap<>();
        struct.members().forEach(member -> fields.put(taken.claim(Identifiers.pascal(member.name())), member));
        return fields;
    }

    /** The names in JSON, by the names in C#. */
    static Map<String, String> constants(Declaration.Constants constants) {
        Identifiers taken = new Identifiers();
        Map<String, String> names = new LinkedHashMap<>();
        constants.names().forEach(name -> names.put(taken.claim(Identifiers.constant(name)), name));
        return names;
    }

    void declare(Named type, Declaration declaration) {
        String name = schema.name(type);
        code.gap();
        if (declaration instanceof Declaration.Struct struct) {
            declareClass(type, fields(name, struct));
        } else if (declaration instanceof Declaration.Constants constants) {
            code.open("public enum " + name);
            constants(constants).keySet().forEach(constant -> code.line(constant + ","));
            code.close();
        } else if (declaration instanceof Declaration.Choice choice) {
            String unknown = schema.unknownCaseOf(type);
            code.line("/// <summary>One of " + names(choice.cases()) + ", or " + unknown
                    + " from a newer server.</summary>");
            code.open("public partial interface " + name).close();
            code.gap()
                    .open("public sealed partial class " + unknown + " : " + CSharpShapes.UNKNOWN_CASE + ", " + name)
                    .line("public " + unknown + "(" + CSharpShapes.VALUE + " json) : base(json) { }")
                    .close();
        }
    }

    private void declareClass(Named type, Map<String, Member> fields) {
        String name = schema.name(type);
        String choices = names(schema.choicesOf(type));
        if (schema.ids().containsKey(type)) {
            code.line("/// <summary>Message " + schema.ids().get(type) + ".</summary>");
        }
        code.open("public sealed partial class " + name + " : " + (choices.isEmpty() ? "" : choices + ", ") + VIEWS
                + "IPlainData");
        fields.forEach((field, member) -> code.line("public " + shapes.type(member.shape()) + " " + field
                + shapes.zero(member.shape()).map(zero -> " = " + zero).orElse("") + ";"));
        compareForViews(name, fields.keySet());
        if (schema.keys().contains(type)) {
            compareByValue(name, fields.keySet());
        }
        List<String> vectors = unityTwins(List.copyOf(fields.values()));
        if (!vectors.isEmpty()) {
            code.line("#if UNITY_5_3_OR_NEWER");
            vectors.forEach(vector -> convert(name, "global::UnityEngine." + vector, fields));
            code.line("#endif");
        }
        code.close();
    }

    private void compareForViews(String name, Set<String> fields) {
        code.gap().line("bool " + VIEWS + "IPlainData.SameAs(object other) =>");
        String last = "    other is " + name + (fields.isEmpty() ? "" : " that");
        for (String field : fields) {
            code.line(last);
            last = "    && " + VIEWS + "PlainData.Same(" + field + ", that." + field + ")";
        }
        code.line(last + ";");
    }

    private void compareByValue(String name, Set<String> fields) {
        code.gap()
                .line("public override bool Equals(object other) => other is " + name + " that"
                        + joined(fields, field -> " && Equals(" + field + ", that." + field + ")", "") + ";");
        code.gap().open("public override int GetHashCode()").line("int hash = 0;");
        fields.forEach(
                field -> code.line("hash = unchecked(hash * 31 + (((object)" + field + ")?.GetHashCode() ?? 0));"));
        code.line("return hash;").close();
    }

    private static List<String> unityTwins(List<Member> members) {
        String axes = joined(members, Member::name, " ");
        if (members.stream().allMatch(member -> member.shape() == Scalar.FLOAT) && axes.matches("x y( z( w)?)?")) {
            return members.size() == 4 ? List.of("Vector4", "Quaternion") : List.of("Vector" + members.size());
        }
        boolean whole = members.stream().allMatch(member -> member.shape() == Scalar.INT) && axes.matches("x y( z)?");
        return whole ? List.of("Vector" + members.size() + "Int") : List.of();
    }

    private void convert(String name, String vector, Map<String, Member> fields) {
        code.line("public static implicit operator " + vector + "(" + name + " v) => new " + vector + "("
                + joined(fields.keySet(), field -> "v." + field, ", ") + ");");
        code.line("public static implicit operator " + name + "(" + vector + " v) => new " + name + " { "
                + joined(
                        fields.entrySet(),
                        field -> field.getKey() + " = v." + field.getValue().name(),
                        ", ") + " };");
    }

    private String names(List<Named> types) {
        return joined(types, schema::name, ", ");
    }

    private static <T> String joined(Collection<T> items, Function<T, String> text, String separator) {
        return items.stream().map(text).collect(Collectors.joining(separator));
    }
}
