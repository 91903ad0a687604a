package dev.lanyard.tools.gen;

import java.util.List;

/** What one of the game's types is made of. */
sealed interface Declaration {
    record Member(String name, WireType shape) {}

    /** A record or a class. */
    record Struct(List<Member> members) implements Declaration {}

    /** An enum. */
    record Constants(List<String> names) implements Declaration {}

    /** A sealed type, whose values carry their class's simple name in {@code @type}. */
    record Choice(List<WireType.Named> cases) implements Declaration {}
}
