package dev.lanyard.engine.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.protobuf.DescriptorProtos.FileDescriptorProto;
import dev.lanyard.engine.json.Mappers;
import dev.lanyard.engine.json.PlainData;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.WildcardType;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.UUID;
import java.util.stream.Stream;

/**
 * A short hash of what a game's messages look like on the wire. Comments, packages, and the order of types and of
 * fields do not change it.
 */
public final class MessageHash {
    private static final int DIGITS = 12;

    private MessageHash() {}

    public static String ofRecords(List<Class<?>> messages) {
        SortedSet<String> facts = new TreeSet<>();
        Set<Type> seen = new HashSet<>();
        for (Class<?> message : messages) {
            facts.add(describe(message, facts, seen) + " = "
                    + message.getAnnotation(dev.lanyard.api.Message.class).value());
        }
        return digest(facts);
    }

    /** Names a type, and adds what it and the types in it are made of. */
    private static String describe(Type type, Set<String> facts, Set<Type> seen) {
        if (type instanceof ParameterizedType generic) {
            return describe(generic.getRawType(), facts, seen)
                    + Arrays.stream(generic.getActualTypeArguments())
                            .map(argument -> describe(argument, facts, seen))
                            .toList();
        } else if (type instanceof WildcardType wildcard) {
            return describe(wildcard.getUpperBounds()[0], facts, seen);
        } else if (type instanceof GenericArrayType array) {
            return describe(array.getGenericComponentType(), facts, seen) + "[]";
        }
        if (!(type instanceof Class<?> plain)) {
            return type.getTypeName();
        } else if (plain.isArray()) {
            return describe(plain.getComponentType(), facts, seen) + "[]";
        } else if (PlainData.isJdk(plain)
                && (Collection.class.isAssignableFrom(plain) || Map.class.isAssignableFrom(plain))) {
            return "";
        }
        String name = plain.getSimpleName();
        if (!plain.isPrimitive() && !PlainData.isJdk(plain) && seen.add(plain)) {
            Stream<String> parts = plain.isEnum()
                    ? Arrays.stream(plain.getDeclaredFields())
                            .filter(Field::isEnumConstant)
                            .map(Field::getName)
                    : Mappers.isChoice(plain)
                            ? Mappers.casesOf(plain).stream().map(option -> describe(option, facts, seen))
                            : PlainData.fieldsOf(plain).stream()
                                    .map(field ->
                                            field.getName() + " " + describe(field.getGenericType(), facts, seen));
            parts.toList().forEach(part -> facts.add(name + "." + part));
        }
        return name;
    }

    private static String digest(SortedSet<String> facts) {
        return UUID.nameUUIDFromBytes(String.join("\n", facts).getBytes(UTF_8))
                .toString()
                .replace("-", "")
                .substring(0, DIGITS);
    }

    /** Of the messages in these files that have ids, and of the types in those. The files' imports must be among them. */
    public static String ofProtos(Collection<FileDescriptorProto> files) {
        return digest(ProtoFacts.of(files));
    }
}
