package dev.lanyard.engine.journal;

import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.Method;
import java.lang.reflect.RecordComponent;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON can leave out anything, or make it null. What is read from a recording is checked once, so nothing later has to. */
public final class NullChecks {
    private NullChecks() {}

    /**
     * The value, if nothing in its records, lists and maps is null without being {@code @Nullable}.
     *
     * @throws IllegalArgumentException naming what is missing
     */
    public static <T extends Record> T check(@Nullable T value, String name) {
        if (value == null) {
            throw missing(name);
        }
        for (RecordComponent part : value.getClass().getRecordComponents()) {
            check(valueOf(part, value), part.getAnnotatedType(), name + "." + part.getName());
        }
        return value;
    }

    private static void check(@Nullable Object value, AnnotatedType type, String name) {
        if (value == null && !type.isAnnotationPresent(Nullable.class)) {
            throw missing(name);
        } else if (value instanceof Record nested) {
            check(nested, name);
        } else if (value instanceof Map<?, ?> map) {
            checkEach(map.values(), type, name);
        } else if (value instanceof List<?> list) {
            checkEach(list, type, name);
        }
    }

    private static void checkEach(Collection<?> values, AnnotatedType container, String name) {
        AnnotatedType[] arguments = ((AnnotatedParameterizedType) container).getAnnotatedActualTypeArguments();
        values.forEach(value -> check(value, arguments[arguments.length - 1], name + "[]"));
    }

    private static @Nullable Object valueOf(RecordComponent part, Record owner) {
        try {
            Method accessor = part.getAccessor();
            accessor.setAccessible(true);
            return accessor.invoke(owner);
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static IllegalArgumentException missing(String name) {
        return new IllegalArgumentException(name + " is missing");
    }
}
