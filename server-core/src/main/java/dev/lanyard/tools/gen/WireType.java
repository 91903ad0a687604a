package dev.lanyard.tools.gen;

import java.util.List;

/** What a value looks like in JSON. */
sealed interface WireType {
    enum Scalar implements WireType {
        BOOL,
        BYTE,
        SHORT,
        INT,
        LONG,
        FLOAT,
        DOUBLE,
        CHAR,
        STRING,
        UUID,
        BYTES
    }

    record Maybe(WireType value) implements WireType {}

    record ListOf(WireType item) implements WireType {}

    record MapOf(WireType key, WireType value) implements WireType {}

    /** One of the game's own types. A generic one is a type of its own for each set of arguments. */
    record Named(Class<?> type, List<WireType> arguments) implements WireType {
        static Named of(Class<?> type) {
            return new Named(type, List.of());
        }
    }
}
