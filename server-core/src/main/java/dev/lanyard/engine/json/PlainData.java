package dev.lanyard.engine.json;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.lanyard.api.Player;
import dev.lanyard.api.Room;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Date;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.UUID;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Checks that state is declared as plain data, which can be written, and read back into something that behaves the
 * same. Each failure is an {@link IllegalArgumentException} that names the field and what to write instead.
 */
public final class PlainData {
    private static final TypeFactory TYPES = TypeFactory.defaultInstance();
    private static final Set<Class<?>> SCALARS = Set.of(
            String.class,
            Boolean.class,
            Character.class,
            Byte.class,
            Short.class,
            Integer.class,
            Long.class,
            Float.class,
            Double.class,
            UUID.class,
            java.math.BigInteger.class);
    private static final Set<Class<?>> CONTAINERS = Set.of(
            Collection.class,
            List.class,
            ArrayList.class,
            LinkedList.class,
            Deque.class,
            Queue.class,
            ArrayDeque.class,
            PriorityQueue.class,
            Set.class,
            HashSet.class,
            LinkedHashSet.class,
            SortedSet.class,
            NavigableSet.class,
            TreeSet.class,
            EnumSet.class,
            Map.class,
            HashMap.class,
            LinkedHashMap.class,
            SortedMap.class,
            NavigableMap.class,
            TreeMap.class,
            EnumMap.class);

    private static final ClassValue<List<Field>> FIELDS = new ClassValue<>() {
        @Override
        protected List<Field> computeValue(Class<?> type) {
            List<Field> fields = new ArrayList<>();
            for (Class<?> level = type; level != null && !isJdk(level); level = level.getSuperclass()) {
                for (Field field : level.getDeclaredFields()) {
                    if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
                        field.setAccessible(true);
                        fields.add(field);
                    }
                }
            }
            return fields;
        }
    };

    private PlainData() {}

    /** Checks what a class's declarations allow. */
    public static void checkType(Class<?> type) {
        checkType(TYPES.constructType(type), type.getSimpleName(), new HashSet<>());
    }

    /** The same for a field's type; {@code path} names the field. */
    public static void checkType(JavaType type, String path) {
        checkType(type, path, new HashSet<>());
    }

    /** Whether every value of this class is a single thing that cannot change. */
    public static boolean isScalar(Class<?> type) {
        return type.isPrimitive() || Enum.class.isAssignableFrom(type) || SCALARS.contains(type);
    }

    public static boolean isJdk(Class<?> type) {
        return type.getName().startsWith("java.") || type.getName().startsWith("javax.");
    }

    /** Whether this is one of {@code List.of}, {@code Set.of}, {@code Map.of} and their kin. */
    public static boolean isConstantCollection(Object value) {
        String name = value.getClass().getName();
        return name.startsWith("java.util.ImmutableCollections") || name.startsWith("java.util.Collections$Empty");
    }

    private static void checkType(JavaType type, String path, Set<JavaType> seen) {
        Class<?> raw = type.getRawClass();
        if (isScalar(raw) || !seen.add(type)) {
            return;
        }
        if (raw.isArray() || CONTAINERS.contains(raw)) {
            JavaType key = type.getKeyType();
            if (key != null) {
                checkType(key, path, seen);
                require(
                        isScalar(key.getRawClass()) || key.isRecordType(),
                        path,
                        "has keys that can change",
                        "Use numbers, strings, enums or records as keys.");
            }
            checkType(type.getContentType(), path, seen);
        } else if (Mappers.isChoice(raw)) {
            Mappers.casesOf(raw)
                    .forEach(option -> checkType(TYPES.constructType(option), option.getSimpleName(), seen));
        } else {
            require(
                    !isJdk(raw) && !Modifier.isAbstract(raw.getModifiers()),
                    path,
                    "holds a " + raw.getSimpleName(),
                    instead(raw));
            require(
                    !raw.isMemberClass() || Modifier.isStatic(raw.getModifiers()),
                    raw.getSimpleName(),
                    "is nested in another class, and is not static",
                    "Write static class " + raw.getSimpleName() + ", or give it a file of its own.");
            require(
                    raw.isRecord() || hasEmptyConstructor(raw),
                    path,
                    "needs " + raw.getSimpleName() + ", which has no constructor without parameters",
                    "Add one; it may be private.");
            for (Field field : FIELDS.get(raw)) {
                checkType(typeOf(field, type), raw.getSimpleName() + "." + field.getName(), seen);
            }
        }
    }

    /** The fields that are written and read. */
    public static List<Field> fieldsOf(Class<?> type) {
        return List.copyOf(FIELDS.get(type));
    }

    /** Advice on what to use in place of a type that is not plain data. */
    public static String instead(Class<?> type) {
        if (type == Player.class || type == Room.class) {
            return "Keep its id() instead.";
        } else if (RandomGenerator.class.isAssignableFrom(type)) {
            return "Use game.random().";
        } else if (Map.class.isAssignableFrom(type) || Set.class.isAssignableFrom(type)) {
            return "Declare it as a Map or a Set, or as one of java.util's own, such as LinkedHashMap or TreeSet.";
        } else if (type.getName().startsWith("java.time.") || type == Date.class) {
            return "Keep a long of milliseconds, such as game.now().";
        }
        return "Use primitives, strings, enums, records, lists, sets, maps, your own classes or a sealed interface.";
    }

    /** A field's type, with its owner's type arguments filled in. */
    public static JavaType typeOf(Field field, JavaType owner) {
        return TYPES.resolveMemberType(
                field.getGenericType(),
                owner.findSuperType(field.getDeclaringClass()).getBindings());
    }

    /** The value of a field that is accessible, as those of {@link #fieldsOf} are. */
    public static @Nullable Object read(Field field, @Nullable Object owner) {
        try {
            return field.get(owner);
        } catch (IllegalAccessException e) {
            throw new LinkageError(e.getMessage(), e);
        }
    }

    private static boolean hasEmptyConstructor(Class<?> type) {
        return Arrays.stream(type.getDeclaredConstructors())
                .anyMatch(constructor -> constructor.getParameterCount() == 0);
    }

    private static void require(boolean condition, String path, String problem, String remedy) {
        if (!condition) {
            throw refusal(path, problem, remedy);
        }
    }

    private static IllegalArgumentException refusal(String path, String problem, String remedy) {
        return new IllegalArgumentException(path + " " + problem + ". " + remedy);
    }
}
