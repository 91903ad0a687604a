package dev.lanyard.engine.state;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.lanyard.api.Dropped;
import dev.lanyard.engine.json.Mappers;
import dev.lanyard.engine.json.PlainData;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Works out the {@link Layout} of one build's classes. Any thread may use it. */
final class Layouts {
    private static final TypeFactory TYPES = TypeFactory.defaultInstance();

    /** The game's classes, among which subclasses are found. */
    private final List<Class<?>> classes;

    private final Map<Class<?>, Layout> roots = new ConcurrentHashMap<>();
    private final Map<JavaType, Layout> all = new HashMap<>();

    Layouts(List<Class<?>> classes) {
        this.classes = classes;
    }

    /** Throws {@link IllegalArgumentException} if the class is not plain data. */
    Layout of(Class<?> type) {
        Layout layout = roots.get(type);
        return layout != null ? layout : addRoot(type);
    }

    private synchronized Layout addRoot(Class<?> type) {
        PlainData.checkType(type);
        Map<JavaType, Layout> before = Map.copyOf(all);
        try {
            Layout layout = layoutOf(TYPES.constructType(type), false);
            roots.put(type, layout);
            return layout;
        } catch (IllegalArgumentException e) {
            // Half-filled ones must not be found later.
            all.keySet().retainAll(before.keySet());
            throw e;
        }
    }

    private Layout layoutOf(JavaType type, boolean unchecked) {
        Layout layout = all.get(type);
        if (layout == null) {
            layout = new Layout(type);
            all.put(type, layout);
            if (type.getKeyType() != null && layout.kind == Layout.Kind.MAP) {
                layout.keys = layoutOf(type.getKeyType(), false);
            }
            switch (layout.kind) {
                case SCALAR -> {}
                case ENUM -> addConstants(layout);
                case ARRAY, COLLECTION, MAP -> layout.items = layoutOf(type.getContentType(), false);
                case OBJECT -> {
                    addFields(layout, unchecked);
                    addCases(layout);
                }
            }
        }
        return layout;
    }

    private static void addConstants(Layout layout) {
        layout.constants = List.of((Object[]) layout.raw.getEnumConstants());
        Map<String, Field> declared =
                Arrays.stream(layout.raw.getFields()).collect(Collectors.toMap(Field::getName, f -> f, (a, b) -> a));
        for (int i = 0; i < layout.constants.size(); i++) {
            Enum<?> constant = (Enum<?>) layout.constants.get(i);
            List<String> was = Renames.earlierNames(requireNonNull(declared.get(constant.name())));
            add(layout, layout.members, new Layout.Member(constant.name(), was, i, layout, null));
        }
        addDropped(layout, layout.raw);
    }

    private void addFields(Layout layout, boolean unchecked) {
        List<Field> fields = new ArrayList<>(PlainData.fieldsOf(layout.raw));
        Map<String, Field> visible = fields.stream().collect(Collectors.toMap(Field::getName, f -> f, (a, b) -> a));
        fields.sort(Comparator.comparingLong(
                field -> lineage(field.getDeclaringClass()).count()));
        for (Field field : fields) {
            JavaType type = PlainData.typeOf(field, layout.type);
            String qualified = field.getDeclaringClass().getSimpleName() + "." + field.getName();
            try {
                if (unchecked) {
                    PlainData.checkType(type, qualified);
                }
            } catch (IllegalArgumentException e) {
                layout.leftOut.add(
                        field.isSynthetic()
                                ? layout.name + " is nested in another class, and is not static. Make it static."
                                : String.valueOf(e.getMessage()));
                continue;
            }
            String name = field.equals(visible.get(field.getName())) ? field.getName() : qualified;
            add(
                    layout,
                    layout.members,
                    new Layout.Member(
                            name, Renames.earlierNames(field), layout.members.size(), layoutOf(type, false), field));
        }
        layout.fields = List.copyOf(layout.members.values());
        layout.flat = layout.raw.isRecord() && fields.stream().allMatch(field -> PlainData.isScalar(field.getType()));
        Object[] parameters =
                layout.raw.isRecord() ? fields.stream().map(Field::getType).toArray() : new Object[0];
        layout.constructor = Arrays.stream(layout.raw.getDeclaredConstructors())
                .filter(constructor -> Arrays.equals(constructor.getParameterTypes(), parameters))
                .filter(Constructor::trySetAccessible)
                .findFirst()
                .orElse(null);
        lineage(layout.raw).forEach(level -> addDropped(layout, level));
    }

    private void addCases(Layout layout) {
        Stream<Class<?>> subclasses = Modifier.isFinal(layout.raw.getModifiers())
                ? Stream.empty()
                : classes.stream()
                        .filter(layout.raw::isAssignableFrom)
                        .filter(type -> !type.isAnonymousClass() && !Modifier.isAbstract(type.getModifiers()));
        List<Class<?>> cases = Stream.concat(Mappers.casesOf(layout.raw).stream(), subclasses)
                .distinct()
                .toList();
        for (Class<?> type : cases) {
            boolean twin = cases.stream()
                            .filter(other -> other.getSimpleName().equals(type.getSimpleName()))
                            .count()
                    > 1;
            Layout.Member option = new Layout.Member(
                    twin ? type.getName() : type.getSimpleName(),
                    Renames.earlierNames(type),
                    layout.cases.size(),
                    type == layout.raw ? layout : layoutOf(TYPES.constructType(type), true),
                    null);
            add(layout, layout.cases, option);
            layout.casesByClass.put(type, option);
        }
    }

    private static void add(Layout owner, Map<String, Layout.Member> members, Layout.Member member) {
        for (Layout.Member other : member.was().isEmpty() ? List.<Layout.Member>of() : members.values()) {
            if (!Collections.disjoint(other.was(), member.was())) {
                throw new IllegalArgumentException(other.name() + " and " + member.name() + " of " + owner.name
                        + " have the same name in their @Was. Keep it on one.");
            }
        }
        members.put(member.name(), member);
    }

    private static void addDropped(Layout layout, Class<?> type) {
        Dropped dropped = type.getAnnotation(Dropped.class);
        layout.dropped.addAll(dropped == null ? List.of() : List.of(dropped.value()));
    }

    private static Stream<Class<?>> lineage(Class<?> type) {
        return Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass);
    }
}
