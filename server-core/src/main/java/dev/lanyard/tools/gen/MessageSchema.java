package dev.lanyard.tools.gen;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A JSON game's messages and every type that they hold.
 *
 * @param ids of the types that are messages
 * @param keys the records that maps use as keys, and the records in those
 * @param hash by which the server knows whether a client has these messages
 */
record MessageSchema(
        Map<WireType.Named, Declaration> types,
        Map<WireType.Named, String> names,
        Map<WireType.Named, Integer> ids,
        Set<WireType.Named> keys,
        String hash) {

    /** What clients call the type. */
    String name(WireType.Named type) {
        return requireNonNull(names.get(type));
    }

    /** The C# class for the cases that a sealed type gains later. */
    String unknownCaseOf(WireType.Named choice) {
        String name = "Unknown" + name(choice);
        return names.containsValue(name) ? name + "Case_" : name;
    }

    /** The sealed types that this one is a case of. */
    List<WireType.Named> choicesOf(WireType.Named type) {
        return types.keySet().stream()
                .filter(other -> types.get(other) instanceof Declaration.Choice choice
                        && choice.cases().contains(type))
                .toList();
    }
}
