package dev.lanyard.engine.definition;

import dev.lanyard.engine.json.PlainData;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;

/** Creates a game's controllers and state, and checks that a controller keeps no state of its own. */
public final class Instances {
    private Instances() {}

    /** Calls the constructor without parameters. */
    public static <T> T create(Class<T> type) {
        try {
            Constructor<T> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor.newInstance();
        } catch (InvocationTargetException | ExceptionInInitializerError e) {
            throw new GameException("Creating " + type.getSimpleName() + " threw " + e.getCause() + ".", e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new GameException(
                    type.getSimpleName()
                            + " needs a constructor without parameters, and has to be static if it is nested.",
                    e);
        }
    }

    static Object controller(Class<?> type) {
        Object controller = create(type);
        for (Field field : fieldsOf(type)) {
            // Java has no constant arrays, and tables of numbers are too common to forbid.
            boolean table =
                    Modifier.isStatic(field.getModifiers()) && field.getType().isArray();
            if (!Modifier.isFinal(field.getModifiers())
                    || (!table && canChange(PlainData.read(field, controller), 0))) {
                throw new GameException(type.getSimpleName() + "." + field.getName()
                        + " can change, but a controller keeps no state. Move it to a @GameState, @PlayerState or"
                        + " @RoomType class, and take that as a parameter.");
            }
        }
        return controller;
    }

    private static boolean canChange(@Nullable Object value, int depth) {
        if (value == null || value instanceof Enum || depth > 8) {
            return false;
        }
        Class<?> type = value.getClass();
        if (value instanceof Map<?, ?> map) {
            return !PlainData.isConstantCollection(map)
                    || map.values().stream().anyMatch(item -> canChange(item, depth + 1));
        }
        if (value instanceof Collection<?> items) {
            return !PlainData.isConstantCollection(items)
                    || items.stream().anyMatch(item -> canChange(item, depth + 1));
        }
        if (PlainData.isJdk(type) || type.isArray()) {
            return type.isArray()
                    || value instanceof RandomGenerator
                    || value instanceof Appendable
                    || type.getPackageName().equals(AtomicLong.class.getPackageName());
        }
        return !(value instanceof Logger)
                && fieldsOf(type).stream()
                        .filter(field -> !Modifier.isStatic(field.getModifiers()))
                        .anyMatch(field -> !Modifier.isFinal(field.getModifiers())
                                || canChange(PlainData.read(field, value), depth + 1));
    }

    private static List<Field> fieldsOf(Class<?> type) {
        return lineage(type)
                .flatMap(level -> Arrays.stream(level.getDeclaredFields()))
                .filter(field -> !field.isSynthetic() && field.trySetAccessible())
                .toList();
    }

    /** A class and those of its superclasses that are not the JDK's. */
    static Stream<Class<?>> lineage(Class<?> type) {
        return Stream.<Class<?>>iterate(type, level -> level != null && !PlainData.isJdk(level), Class::getSuperclass);
    }
}
