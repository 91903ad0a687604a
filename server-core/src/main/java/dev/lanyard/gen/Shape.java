package dev.lanyard.gen;

import java.util.List;

/** What a value looks like in JSON. */
sealed interface Shape {
    enum Scalar implements Shape {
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

    record Maybe(Shape value) implements Shape {}

    record ListOf(Shape item) implements Shape {}

    record MapOf(Shape key, Shape value) implements Shape {}

    /** One of the game's own types. A generic one is a type of its own for each set of arguments. */
    record Named(Class<?> type, List<Shape> arguments) implements Shape {
        static Named of(Class<?> type) {
            return new Named(type, List.of());
        }
    }
}
