package dev.lanyard.tools.gen;

import dev.lanyard.tools.gen.WireType.Named;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Names the game's types for clients, who get them all in one namespace. */
final class TypeNames {
    /** The C# class that lists the messages. */
    static final String REGISTRY = "Messages";

    private TypeNames() {}

    /** A type keeps its simple name, unless another has it too: {@code Shop.Item} is then {@code ShopItem}. */
    static Map<Named, String> of(Set<Named> types) {
        Map<String, Long> uses =
                types.stream().collect(Collectors.groupingBy(TypeNames::simple, Collectors.counting()));
        Identifiers taken = new Identifiers(REGISTRY, "MessageType", "Uint8Array");
        Map<Named, String> names = new HashMap<>();
        for (Named type : types) {
            String[] path = type.type().getName().split("[.$]+", 0);
            boolean shared = uses.getOrDefault(simple(type), 0L) > 1 && path.length > 1;
            names.put(type, taken.claim((shared ? Identifiers.pascal(path[path.length - 2]) : "") + simple(type)));
        }
        return names;
    }

    /** The words that describe a shape, outermost first. */
    static Stream<String> parts(WireType shape) {
        if (shape instanceof Named named) {
            return parts(Identifiers.pascal(named.type().getSimpleName()), named.arguments());
        } else if (shape instanceof WireType.ListOf list) {
            return parts("List", List.of(list.item()));
        } else if (shape instanceof WireType.MapOf map) {
            return parts("Map", List.of(map.key(), map.value()));
        } else if (shape instanceof WireType.Maybe maybe) {
            return parts(maybe.value());
        }
        return Stream.of(Identifiers.constant(shape.toString()));
    }

    private static Stream<String> parts(String word, List<WireType> arguments) {
        return Stream.concat(
                Stream.of(arguments.isEmpty() ? word : word + "Of"),
                arguments.stream().flatMap(TypeNames::parts));
    }

    private static String simple(Named type) {
        return parts(type).collect(Collectors.joining());
    }
}
