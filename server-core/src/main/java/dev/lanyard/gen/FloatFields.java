package dev.lanyard.gen;

import dev.lanyard.gen.Shape.Named;
import dev.lanyard.gen.Shape.Scalar;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Where a JSON game's types hold floats and doubles. NaN and the infinities travel as strings, and JavaScript finds them by this. */
final class FloatFields {
    /** Its name in {@code messages.js}. Those of the game's types start with a capital. */
    static final String TABLE = "floats";

    private final Schema schema;
    private final Set<Named> holders = new HashSet<>();

    FloatFields(Schema schema) {
        this.schema = schema;
        // Until nothing is added, since types may contain each other.
        for (boolean grew = true; grew; ) {
            grew = holders.addAll(schema.types().keySet().stream()
                    .filter(type -> !entries(type).isEmpty())
                    .toList());
        }
    }

    boolean areIn(Named type) {
        return holders.contains(type);
    }

    void declare(Code code) {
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

    private Stream<String> entry(String key, Shape shape) {
        return place(shape).map(place -> key + ": " + place).stream();
    }

    private Optional<String> place(Shape shape) {
        if (shape instanceof Shape.Maybe maybe) {
            return place(maybe.value());
        } else if (shape instanceof Shape.ListOf list) {
            return place(list.item()).map(item -> "[" + item + "]");
        } else if (shape instanceof Shape.MapOf map) {
            return place(map.value()).map(item -> "[" + item + "]");
        } else if (shape instanceof Named named) {
            return areIn(named) ? Optional.of("\"" + schema.name(named) + "\"") : Optional.empty();
        }
        return shape == Scalar.FLOAT || shape == Scalar.DOUBLE ? Optional.of("true") : Optional.empty();
    }
}
