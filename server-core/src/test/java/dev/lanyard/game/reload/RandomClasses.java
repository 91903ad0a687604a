package dev.lanyard.game.reload;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.lanyard.engine.json.PlainData;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;

/**
 * The source of a random saved class, with a nested class, a record and an enum. Every field and constant has a number
 * that no edit changes, by which its values can be followed without asking the code under test.
 */
final class RandomClasses {
    static final List<String> SCALARS =
            List.of("boolean", "byte", "short", "int", "long", "float", "double", "String", "Kind");
    static final List<String> CONTAINERS = List.of(
            "List<Integer>",
            "List<Byte>",
            "Set<Integer>",
            "int[]",
            "byte[]",
            "List<Kind>",
            "Map<Kind, Long>",
            "Map<String, Double>");

    private static final String WORLD = """
            @Saved @GameState static final class Realm { Hero hero = new Hero(); }
            @Saved @RoomType static final class Camp { Hero hero = new Hero(); }
            record Arrival(Hero hero) {}
            @OnEvent void arrived(Arrival arrival) {}
            @Admin void found(Game game, Realm realm) {
                game.openRoom(new Camp()).after(java.time.Duration.ofDays(1), new Arrival(new Hero()));
            }
            """;

    /** A field, or with no type a constant. */
    record Member(int number, String name, String type, String was) {}

    final Map<String, List<Member>> members = new LinkedHashMap<>();
    final Map<String, Set<String>> dropped = new HashMap<>();
    private int lastNumber;

    /** Whether the game has a saved world, with a hero in its state, in a room and in that room's timer. */
    boolean inWorld;

    private RandomClasses() {}

    RandomClasses(Random random) {
        for (String owner : List.of("Hero", "Bag", "Item", "Kind")) {
            members.put(owner, new ArrayList<>());
            for (int i = 0; i < 3; i++) {
                add(owner, owner.equals("Kind") ? null : anyType(random));
            }
        }
        add("Hero", "Bag");
        add("Bag", "List<Item>");
    }

    static String anyType(Random random) {
        return pick(random.nextInt(3) == 0 ? CONTAINERS : SCALARS, random);
    }

    static <T> T pick(List<T> options, Random random) {
        return options.get(random.nextInt(options.size()));
    }

    Member add(String owner, String type) {
        Member member = new Member(++lastNumber, "m" + lastNumber, type, null);
        members.computeIfAbsent(owner, first -> new ArrayList<>()).add(member);
        return member;
    }

    void drop(String owner, String name) {
        dropped.computeIfAbsent(owner, first -> new TreeSet<>()).add(name);
    }

    RandomClasses copy() {
        RandomClasses copy = new RandomClasses();
        members.forEach((owner, all) -> copy.members.put(owner, new ArrayList<>(all)));
        copy.lastNumber = lastNumber;
        copy.inWorld = inWorld;
        return copy;
    }

    String source() {
        StringBuilder source = new StringBuilder();
        members.forEach((owner, all) -> {
            List<String> parts = all.stream()
                    .map(member -> (member.was() == null ? "" : "@Was(\"" + member.was() + "\") ")
                            + Objects.toString(member.type(), "") + " " + member.name())
                    .toList();
            if (dropped.containsKey(owner)) {
                source.append("@Dropped({\"" + String.join("\", \"", dropped.get(owner)) + "\"}) ");
            }
            source.append(
                    switch (owner) {
                        case "Kind" -> "enum Kind { " + String.join(", ", parts) + " }\n";
                        case "Item" -> "record Item(" + String.join(", ", parts) + ") {}\n";
                        case "Hero" ->
                            "@Saved static final class Hero { int visits; " + String.join("; ", parts) + "; }\n";
                        default -> "static final class " + owner + " { " + String.join("; ", parts) + "; }\n";
                    });
        });
        return source + (inWorld ? WORLD : "");
    }

    /** Gives every field of an object a random value. */
    static Object fill(Object object, Random random) throws ReflectiveOperationException {
        for (Field field : PlainData.fieldsOf(object.getClass())) {
            field.set(object, value(TypeFactory.defaultInstance().constructType(field.getGenericType()), random));
        }
        return object;
    }

    private static Object value(JavaType type, Random random) throws ReflectiveOperationException {
        Class<?> raw = MethodType.methodType(type.getRawClass()).wrap().returnType();
        // Small numbers often, so that many changes of type fit.
        long number = random.nextInt(3) > 0 ? random.nextInt(100) : random.nextLong() >> random.nextInt(64);
        double fraction = random.nextBoolean() ? (double) number : random.nextGaussian();
        Map<Class<?>, Object> scalars = Map.of(
                Boolean.class,
                number % 2 == 0,
                Byte.class,
                (byte) number,
                Short.class,
                (short) number,
                Integer.class,
                (int) number,
                Long.class,
                number,
                Float.class,
                (float) fraction,
                Double.class,
                fraction,
                String.class,
                pick(List.of("" + number, "true", "NaN", "@id", "m10", "abcd"), random));
        if (scalars.containsKey(raw)) {
            return scalars.get(raw);
        } else if (raw.isEnum()) {
            return pick(List.of(raw.getEnumConstants()), random);
        } else if (type.isContainerType()) {
            return container(type, random);
        }
        Constructor<?> constructor = raw.getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        List<Object> parts = new ArrayList<>();
        for (Type part : constructor.getGenericParameterTypes()) {
            parts.add(value(TypeFactory.defaultInstance().constructType(part), random));
        }
        return raw.isRecord() ? constructor.newInstance(parts.toArray()) : fill(constructor.newInstance(), random);
    }

    private static Object container(JavaType type, Random random) throws ReflectiveOperationException {
        int size = random.nextInt(4);
        Map<Object, Object> map = new HashMap<>();
        Collection<Object> items = type.hasRawClass(Set.class) ? new HashSet<>() : new ArrayList<>();
        Object array = Array.newInstance(type.getContentType().getRawClass(), size);
        for (int i = 0; i < size; i++) {
            Object item = value(type.getContentType(), random);
            Array.set(array, i, item);
            items.add(item);
            if (type.isMapLikeType()) {
                map.put(value(type.getKeyType(), random), item);
            }
        }
        return type.isMapLikeType() ? map : type.isArrayType() ? array : items;
    }

    /** An object's values by their numbers, less those of the numbers given. */
    Object describe(Object value, Set<Integer> without) {
        if (value instanceof Enum<?> constant) {
            return numberOf("Kind", constant.name());
        } else if (value instanceof Map<?, ?> map) {
            Map<Object, Object> described = new HashMap<>();
            map.forEach((key, item) -> described.put(describe(key, without), describe(item, without)));
            return described;
        } else if (value instanceof Collection<?> items) {
            List<Object> described =
                    items.stream().map(item -> describe(item, without)).toList();
            return value instanceof Set ? new HashSet<>(described) : described;
        } else if (value != null && value.getClass().isArray()) {
            return IntStream.range(0, Array.getLength(value))
                    .mapToObj(i -> Array.get(value, i))
                    .toList();
        } else if (value == null || PlainData.isScalar(value.getClass())) {
            return value;
        }
        Map<Integer, Object> described = new TreeMap<>();
        for (Member field : members.get(value.getClass().getSimpleName())) {
            if (!without.contains(field.number())) {
                described.put(field.number(), describe(EditedGame.get(value, field.name()), without));
            }
        }
        return described;
    }

    private int numberOf(String owner, String name) {
        return members.get(owner).stream()
                .filter(member -> member.name().equals(name))
                .findFirst()
                .orElseThrow()
                .number();
    }
}
