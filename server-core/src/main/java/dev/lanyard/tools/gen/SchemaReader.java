package dev.lanyard.tools.gen;

import dev.lanyard.admin.ProblemException;
import dev.lanyard.api.Message;
import dev.lanyard.engine.codec.JsonCodec;
import dev.lanyard.engine.codec.MessageHash;
import dev.lanyard.engine.json.Mappers;
import dev.lanyard.engine.json.PlainData;
import dev.lanyard.tools.gen.Declaration.Member;
import dev.lanyard.tools.gen.WireType.Named;
import dev.lanyard.tools.gen.WireType.Scalar;
import java.lang.invoke.MethodType;
import java.lang.reflect.AnnotatedArrayType;
import java.lang.reflect.AnnotatedParameterizedType;
import java.lang.reflect.AnnotatedType;
import java.lang.reflect.AnnotatedWildcardType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the {@link MessageSchema} of message records by reflection, without running the game's code. */
final class SchemaReader {
    private static final int MAX_NESTING = 32;
    private static final Map<Class<?>, Scalar> SCALARS = Map.ofEntries(
            Map.entry(Boolean.class, Scalar.BOOL),
            Map.entry(Byte.class, Scalar.BYTE),
            Map.entry(Short.class, Scalar.SHORT),
            Map.entry(Integer.class, Scalar.INT),
            Map.entry(Long.class, Scalar.LONG),
            Map.entry(Float.class, Scalar.FLOAT),
            Map.entry(Double.class, Scalar.DOUBLE),
            Map.entry(Character.class, Scalar.CHAR),
            Map.entry(String.class, Scalar.STRING),
            Map.entry(char[].class, Scalar.STRING),
            Map.entry(UUID.class, Scalar.UUID),
            Map.entry(byte[].class, Scalar.BYTES));

    private final Map<Named, Declaration> types = new LinkedHashMap<>();
    private final Deque<Named> unread = new ArrayDeque<>();
    private final Map<WireType, String> keyPlaces = new LinkedHashMap<>();
    private final Set<Named> keys = new HashSet<>();

    private SchemaReader() {}

    /**
     * Reads the classes that have {@link Message}.
     *
     * @throws ProblemException naming a field whose type clients cannot have
     */
    static MessageSchema read(List<Class<?>> messages) {
        SchemaReader reader = new SchemaReader();
        Map<Named, Integer> ids = new LinkedHashMap<>();
        JsonCodec codec = new JsonCodec();
        messages.stream()
                .sorted(Comparator.comparingInt(codec::idOf))
                .forEach(type -> ids.put(Named.of(type), codec.idOf(type)));
        reader.unread.addAll(ids.keySet());
        while (!reader.unread.isEmpty()) {
            reader.types.computeIfAbsent(reader.unread.remove(), reader::declare);
        }
        reader.keyPlaces.forEach(reader::checkKey);
        Map<Named, Declaration> types = new LinkedHashMap<>(reader.types);
        types.replaceAll(reader::withNullableFields);
        return new MessageSchema(
                types, TypeNames.of(types.keySet()), ids, reader.keys, MessageHash.ofRecords(messages));
    }

    private Declaration declare(Named named) {
        Class<?> type = named.type();
        if (type.isEnum()) {
            return new Declaration.Constants(Arrays.stream(type.getDeclaredFields())
                    .filter(Field::isEnumConstant)
                    .map(Field::getName)
                    .toList());
        }
        if (Mappers.isChoice(type)) {
            List<Named> cases =
                    Mappers.casesOf(type).stream().distinct().map(Named::of).toList();
            for (Named option : cases) {
                if (option.type().isEnum() || Modifier.isAbstract(option.type().getModifiers())) {
                    throw unmappable(
                            type.getSimpleName(), option.type().getSimpleName(), "Make each of its cases a record.");
                }
            }
            unread.addAll(cases);
            return new Declaration.Choice(cases);
        }
        return new Declaration.Struct(PlainData.fieldsOf(type).stream()
                .map(field -> new Member(
                        field.getName(),
                        shape(field.getAnnotatedType(), named, type.getSimpleName() + "." + field.getName())))
                .toList());
    }

    private WireType shape(AnnotatedType use, Named owner, String place) {
        WireType shape = bareShape(use, owner, place);
        return use.isAnnotationPresent(Nullable.class) && !(shape instanceof WireType.Maybe)
                ? new WireType.Maybe(shape)
                : shape;
    }

    private WireType bareShape(AnnotatedType use, Named owner, String place) {
        if (use.getType() instanceof Class<?> type) {
            Scalar scalar = SCALARS.get(MethodType.methodType(type).wrap().returnType());
            if (scalar != null) {
                return scalar;
            }
        }
        if (use instanceof AnnotatedArrayType array) {
            return new WireType.ListOf(shape(array.getAnnotatedGenericComponentType(), owner, place));
        }
        if (use instanceof AnnotatedWildcardType wildcard) {
            return shape(wildcard.getAnnotatedUpperBounds()[0], owner, place);
        }
        if (use instanceof AnnotatedParameterizedType generic) {
            Class<?> raw = (Class<?>) ((ParameterizedType) use.getType()).getRawType();
            List<WireType> arguments = Arrays.stream(generic.getAnnotatedActualTypeArguments())
                    .map(argument -> shape(argument, owner, place))
                    .toList();
            return classShape(raw, arguments, place);
        }
        if (use.getType() instanceof Class<?> type) {
            return classShape(type, List.of(), place);
        }
        int index = List.of(owner.type().getTypeParameters()).indexOf(use.getType());
        if (index < 0 || index >= owner.arguments().size()) {
            throw unmappable(place, use.getType().getTypeName(), "Use a type that is not a variable.");
        }
        return owner.arguments().get(index);
    }

    private WireType classShape(Class<?> type, List<WireType> arguments, String place) {
        String name = type.getSimpleName();
        if (arguments.size() != type.getTypeParameters().length) {
            throw unmappable(place, name, "Say what it holds, as in List<String>.");
        }
        boolean jdk = PlainData.isJdk(type);
        if (jdk && Collection.class.isAssignableFrom(type) && arguments.size() == 1) {
            return new WireType.ListOf(arguments.get(0));
        }
        if (jdk && Map.class.isAssignableFrom(type) && arguments.size() == 2) {
            keyPlaces.putIfAbsent(arguments.get(0), place);
            return new WireType.MapOf(arguments.get(0), arguments.get(1));
        }
        if (type == Optional.class) {
            throw unmappable(place, name, "Mark the field @Nullable instead.");
        }
        boolean open = Modifier.isAbstract(type.getModifiers()) && !Mappers.isChoice(type);
        if (!type.isEnum()
                && (jdk || open || Iterable.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type))) {
            throw unmappable(place, name, PlainData.instead(type));
        }
        Named named = new Named(type, arguments);
        if (TypeNames.parts(named).count() > MAX_NESTING) {
            throw unmappable(place, name, "Its type arguments grow without end; use a type that is not generic.");
        }
        unread.add(named);
        return named;
    }

    private void checkKey(WireType key, String place) {
        if (key == Scalar.FLOAT || key == Scalar.DOUBLE || !comparesByValue(key)) {
            throw unmappable(
                    place, "map with such keys", "Use whole numbers, strings, enums or records of those as keys.");
        }
    }

    private boolean comparesByValue(WireType shape) {
        if (shape instanceof Named named && named.type().isRecord()) {
            return !keys.add(named) || members(named).allMatch(this::comparesByValue);
        }
        return shape instanceof Named named ? named.type().isEnum() : shape instanceof Scalar && shape != Scalar.BYTES;
    }

    /** A sealed type has no zero value, nor has one that contains itself, so in such a field null stays null. */
    private Declaration withNullableFields(Named owner, Declaration declaration) {
        if (!(declaration instanceof Declaration.Struct struct)) {
            return declaration;
        }
        return new Declaration.Struct(struct.members().stream()
                .map(member -> (member.shape() instanceof Named named && Mappers.isChoice(named.type()))
                                || contains(member.shape(), owner, new HashSet<>())
                        ? new Member(member.name(), new WireType.Maybe(member.shape()))
                        : member)
                .toList());
    }

    private boolean contains(WireType shape, Named wanted, Set<Named> seen) {
        return shape.equals(wanted)
                || (shape instanceof Named named
                        && seen.add(named)
                        && members(named).anyMatch(part -> contains(part, wanted, seen)));
    }

    private Stream<WireType> members(Named type) {
        return types.get(type) instanceof Declaration.Struct struct
                ? struct.members().stream().map(Member::shape)
                : Stream.empty();
    }

    private static ProblemException unmappable(String place, String type, String remedy) {
        return new ProblemException(place + " holds a " + type + ", which clients have no type for.", remedy);
    }
}
