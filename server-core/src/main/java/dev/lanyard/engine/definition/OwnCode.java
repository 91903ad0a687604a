package dev.lanyard.engine.definition;

import dev.lanyard.engine.codec.GameMessages;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells the code that a game's author wrote from Java's, Lanyard's, its libraries' and protoc's. */
public final class OwnCode {
    /** Causes can form a ring. */
    private static final int MAX_CAUSES = 8;

    private final Set<String> classes;

    OwnCode(List<Class<?>> gameClasses) {
        classes = gameClasses.stream()
                .filter(type -> !GameMessages.isFromProtoc(type))
                .map(Class::getName)
                .collect(Collectors.toSet());
    }

    /** Its first frame in that code, or else a cause's, such as {@code Table.java:42}; empty if there is none. */
    public String placeOf(Throwable failure) {
        return Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                .limit(MAX_CAUSES)
                .flatMap(thrown -> Arrays.stream(thrown.getStackTrace()))
                .filter(frame -> classes.contains(frame.getClassName()) && frame.getFileName() != null)
                .findFirst()
                .map(frame -> frame.getFileName() + (frame.getLineNumber() > 0 ? ":" + frame.getLineNumber() : ""))
                .orElse("");
    }
}
