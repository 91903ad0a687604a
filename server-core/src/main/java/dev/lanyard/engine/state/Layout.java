package dev.lanyard.engine.state;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import dev.lanyard.engine.json.PlainData;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objenesis.ObjenesisStd;

/** What one declared type of today's code consists of. {@link Layouts} fills it in, and then it does not change. */
final class Layout {
    enum Kind {
        SCALAR,
        ENUM,
        ARRAY,
        COLLECTION,
        MAP,
        /** A class, a record, or a sealed type that stands for several. */
        OBJECT
    }

    /** A field, an enum constant, or a class that can stand for a declared one. */
    record Member(
            String name,
            List<String> was,
            int index,
            Layout layout,
            @Nullable Field field) {

        @Nullable
        Object get(Object owner) {
            return PlainData.read(requireNonNull(field), owner);
        }

        void set(Object owner, @Nullable Object value) {
            try {
                requireNonNull(field).set(owner, value);
            } catch (IllegalAccessException e) {
                throw new LinkageError(e.getMessage(), e);
            }
        }
    }

    final JavaType type;
    final Class<?> raw;
    final Kind kind;

    /** As its author would write it, such as {@code List<Item>}. */
    final String name;

    final @Nullable Container container;

    /** The fields, or the constants. */
    final Map<String, Member> members = new LinkedHashMap<>();

    final Map<String, Member> cases = new LinkedHashMap<>();
    final Map<Class<?>, Member> casesByClass = new HashMap<>();

    /** The names in its {@code @Dropped}. */
    final Set<String> dropped = new HashSet<>();

    /** Why fields of a subclass are left out. A declared class with such a field is refused instead. */
    final List<String> leftOut = new ArrayList<>();

    List<Member> fields = List.of();
    List<Object> constants = List.of();

    /** Whether it is a record of scalars, and so can never change. */
    boolean flat;

    /** A record's canonical one, or a class's without parameters; a subclass may have none. */
    @Nullable
    Constructor<?> constructor;

    @Nullable
    Layout keys;

    @Nullable
    Layout items;

    private volatile @Nullable Object fresh;

    Layout(JavaType type) {
        this.type = type;
        raw = type.getRawClass();
        name = nameOf(type);
        container = Container.forDeclared(raw);
        kind = kindOf(raw, container);
    }

    private static Kind kindOf(Class<?> raw, @Nullable Container container) {
        if (PlainData.isScalar(raw)) {
            return raw.isEnum() ? Kind.ENUM : Kind.SCALAR;
        } else if (container != null) {
            return Map.class.isAssignableFrom(raw) ? Kind.MAP : Kind.COLLECTION;
        }
        return raw.isArray() ? Kind.ARRAY : Kind.OBJECT;
    }

    private static String nameOf(JavaType type) {
        List<JavaType> arguments =
                type.isArrayType() ? List.of() : type.getBindings().getTypeParameters();
        return type.getRawClass().getSimpleName()
                + (arguments.isEmpty()
                        ? ""
                        : arguments.stream().map(Layout::nameOf).collect(Collectors.joining(", ", "<", ">")));
    }

    Layout keys() {
        return requireNonNull(keys);
    }

    Layout items() {
        return requireNonNull(items);
    }

    /** The class of a map's keys, or of a collection's items. */
    Class<?> sortedBy() {
        return (keys != null ? keys : items()).raw;
    }

    boolean isAbstract() {
        return kind == Kind.OBJECT && Modifier.isAbstract(raw.getModifiers());
    }

    /** Whether an object that was read as the other type can stand here too. */
    boolean accepts(Layout other) {
        return isAssignable(type, other.type);
    }

    private static boolean isAssignable(JavaType to, JavaType from) {
        if (!to.getRawClass().isAssignableFrom(from.getRawClass())) {
            return false;
        }
        JavaType same = from.findSuperType(to.getRawClass());
        // Either way round, since a wildcard is known only by its bound.
        return same == null
                || IntStream.range(0, to.containedTypeCount())
                        .allMatch(i -> isAssignable(to.containedTypeOrUnknown(i), same.containedTypeOrUnknown(i))
                                || isAssignable(same.containedTypeOrUnknown(i), to.containedTypeOrUnknown(i)));
    }

    /**
     * A new instance: of a record from its components, of a class from none.
     *
     * @throws IllegalArgumentException with the constructor's own message, if it throws
     */
    Object create(@Nullable Object... components) {
        try {
            return constructor == null ? new ObjenesisStd(false).newInstance(raw) : constructor.newInstance(components);
        } catch (ReflectiveOperationException | ExceptionInInitializerError e) {
            Throwable cause = Objects.requireNonNullElse(e.getCause(), e);
            throw new IllegalArgumentException(Objects.toString(cause.getMessage(), cause.toString()), cause);
        }
    }

    /** What a field of a new instance holds; null for a record. The instance is made when first needed. */
    @Nullable
    Object initialValue(Member field) {
        Object instance = fresh;
        if (instance == null && !raw.isRecord()) {
            instance = create();
            fresh = instance;
        }
        return instance == null ? null : field.get(instance);
    }

    /** What a record's component is when nothing was stored for it. */
    @Nullable
    Object zeroOf(Member component) {
        boolean nullable =
                raw.getRecordComponents()[component.index()].getAnnotatedType().isAnnotationPresent(Nullable.class);
        return nullable || component.layout().contains(this, new HashSet<>())
                ? null
                : component.layout().zero();
    }

    @Nullable
    Object zero() {
        return switch (kind) {
            case SCALAR -> Scalars.zero(raw);
            case ENUM -> constants.isEmpty() ? null : constants.get(0);
            case ARRAY -> Array.newInstance(items().raw, 0);
            case COLLECTION, MAP -> requireNonNull(container).create(sortedBy(), null);
            case OBJECT ->
                isAbstract()
                        ? null
                        : raw.isRecord()
                                ? create(fields.stream().map(this::zeroOf).toArray())
                                : create();
        };
    }

    /** A record that contains itself has no finite zero value. */
    private boolean contains(Layout record, Set<Layout> seen) {
        return equals(record)
                || (raw.isRecord()
                        && seen.add(this)
                        && fields.stream().anyMatch(field -> field.layout().contains(record, seen)));
    }
}
