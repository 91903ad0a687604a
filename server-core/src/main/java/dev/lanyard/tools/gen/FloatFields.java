package dev.lanyard.tools.gen;

import dev.lanyard.tools.gen.WireType.Named;
import dev.lanyard.tools.gen.WireType.Scalar;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Where a JSON game's types hold floats and doubles. NaN and the infinities travel as strings, and JavaScript finds them by this. */
final class FloatFields {
    /** Its name in {@code messages.js}. Those of the game's types start with a capital. */
    static final String TABLE = "floats";

    private final MessageSchema schema;
    private final Set<Named> holders = new HashSet<>();

    FloatFields(MessageSchema schema) {
        this.schema = schema;
        // Repeated until nothing is added, since types may contain each other.
        for (boolean grew = true; grew; ) {
            grew = holders.addAll(schema.types().keySet().stream()
                    .filter(type -> !entries(type).isEmpty())
                    .toList());
        }
    }

    boolean areIn(Named type) {
        return holders.contains(type);
    }

    void declare(SourceBuilder code) {
        if (!holders.isEmpty()) {
            code.indent("const " + TABLE + " = {");
            schema.types().keySet().stream()
                    .filter(this::areIn)
                    .forEach(type -> code.line(schema.name(type) + ": { " + String.join(", ", entries(type)) + " },"));
            code.close("};");
        }
    }

    private List<String> entries(Named type) {
        Declaration declaration = schema.types().get(type);
        if (declaration instanceof Declaration.Struct struct) {
            return struct.members().stream()
                    .flatMap(member -> entry(member.name(), member.shape()))
                    .toList();
        }
        return declaration instanceof Declaration.Choice choice
                ? choice.cases().stream()
                        .flatMap(option -> entry("\"@" + option.type().getSimpleName() + "\"", option))
                        .toList()
                : List.of();
    }

    private Stream<String> entry(String key, WireType shape) {
        return place(shape).map(place -> key + ": " + place).stream();
    }

    private Optional<String> place(WireType shape) {
        if (shape instanceof WireType.Maybe maybe) {
            return place(maybe.value());
        } else if (shape instanceof WireType.ListOf list) {
            return place(list.item()).map(item -> "[" + item + "]");
        } else if (shape instanceof WireType.MapOf map) {
            return place(map.value()).map(item -> "[" + item + "]");
        } else if (shape instanceof Named named) {
            return areIn(named) ? Optional.of("\"" + schema.name(named) + "\"") : Optional.empty();
        }
        return shape == Scalar.FLOAT || shape == Scalar.DOUBLE ? Optional.of("true") : Optional.empty();
    }
}
