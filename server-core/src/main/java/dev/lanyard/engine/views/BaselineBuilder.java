package dev.lanyard.engine.views;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.type.TypeFactory;
import dev.lanyard.engine.json.Mappers;
import dev.lanyard.engine.json.PlainData;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Takes pictures of JSON messages by their declared types. Whatever has not changed is compared, not copied: the new
 * picture shares it with the old, which is also how a patch finds the changes quickly.
 */
final class BaselineBuilder {
    private static final String TYPE = "@type";

    private final TypeFactory types = TypeFactory.defaultInstance();
    private final Map<JavaType, Camera> known = new HashMap<>();

    interface Camera {
        /** Returns {@code earlier} itself if it shows the same. */
        Object take(Object value, @Nullable Object earlier);

        default @Nullable Object takeUnlessNull(@Nullable Object value, @Nullable Object earlier) {
            return value == null ? null : take(value, earlier);
        }
    }

    Camera of(Class<?> message) {
        return of(types.constructType(message), message.getSimpleName());
    }

    private Camera of(JavaType type, String place) {
        Camera camera = known.get(type);
        if (camera == null) {
            camera = make(type, place);
            known.put(type, camera);
        }
        return camera;
    }

    private Camera make(JavaType type, String place) {
        Class<?> raw = type.getRawClass();
        if (PlainData.isScalar(raw)) {
            return BaselineBuilder::scalar;
        } else if (raw == char[].class) {
            return (value, earlier) -> scalar(new String((char[]) value), earlier);
        } else if (raw == byte[].class) {
            return (value, earlier) -> ByteBuffer.wrap((byte[]) value).equals(earlier)
                    ? requireNonNull(earlier)
                    : ByteBuffer.wrap(((byte[]) value).clone());
        } else if (raw.isArray()) {
            Camera item = of(type.getContentType(), place);
            return (value, earlier) -> list(itemsOf(value), item, earlier);
        } else if (type.isCollectionLikeType()) {
            Camera item = of(type.getContentType(), place);
            return (value, earlier) -> list(((Collection<?>) value).toArray(), item, earlier);
        } else if (type.isMapLikeType()) {
            Camera item = of(type.getContentType(), place);
            return (value, earlier) -> map((Map<?, ?>) value, item, earlier);
        } else if (Mappers.isChoice(raw)) {
            Map<Class<?>, Camera> cases = new HashMap<>();
            Mappers.casesOf(raw)
                    .forEach(option -> cases.put(option, new ObjectCamera(types.constructType(option), true)));
            return (value, earlier) ->
                    requireNonNull(cases.get(value.getClass()), place).take(value, earlier);
        } else if (PlainData.isJdk(raw) || Modifier.isAbstract(raw.getModifiers())) {
            throw new IllegalArgumentException(
                    place + " holds a " + raw.getSimpleName() + ", which a view cannot. " + PlainData.instead(raw));
        }
        return new ObjectCamera(type, false);
    }

    private static Object scalar(Object value, @Nullable Object earlier) {
        return value.equals(earlier) ? requireNonNull(earlier) : value;
    }

    private static @Nullable Object[] itemsOf(Object array) {
        @Nullable Object[] items = new Object[Array.getLength(array)];
        Arrays.setAll(items, index -> Array.get(array, index));
        return items;
    }

    /** The items' array becomes the node's. */
    @SuppressWarnings("ReferenceEquality")
    private static ValueNode list(@Nullable Object[] items, Camera camera, @Nullable Object earlier) {
        ValueNode old = earlier instanceof ValueNode node && node.kind == ValueNode.Kind.LIST ? node : null;
        int shared = old == null ? 0 : old.values.length;
        boolean same = shared == items.length;
        for (int i = 0; i < items.length; i++) {
            Object before = old != null && i < shared ? old.values[i] : null;
            items[i] = camera.takeUnlessNull(items[i], before);
            same &= items[i] == before;
        }
        return same && old != null ? old : new ValueNode(ValueNode.Kind.LIST, ValueNode.NO_KEYS, items);
    }

    @SuppressWarnings("ReferenceEquality")
    private static ValueNode map(Map<?, ?> map, Camera camera, @Nullable Object earlier) {
        ValueNode old = earlier instanceof ValueNode node && node.kind == ValueNode.Kind.MAP ? node : null;
        Object[] keys = new Object[map.size()];
        @Nullable Object[] values = new Object[keys.length];
        boolean sameKeys = old != null && old.keys.length == keys.length;
        boolean same = true;
        int index = 0;
        int guess = 0;
        for (Map.Entry<?, ?> entry : map.entrySet()) {
            keys[index] = requireNonNull(entry.getKey(), "A map in a view cannot have a null key.");
            int at = old == null ? -1 : old.indexOf(keys[index], guess);
            Object before = old == null || at < 0 ? null : old.values[at];
            values[index] = camera.takeUnlessNull(entry.getValue(), before);
            sameKeys &= at == index;
            same &= values[index++] == before;
            guess = at < 0 ? guess : at + 1;
        }
        if (old == null || !sameKeys) {
            return new ValueNode(ValueNode.Kind.MAP, keys, values);
        }
        return same ? old : new ValueNode(ValueNode.Kind.MAP, old.keys, values);
    }

    private final class ObjectCamera implements Camera {
        private final JavaType type;
        private final Field[] fields;
        private final Object[] names;

        /** Where the fields start: a case of a sealed type has its name before them. */
        private final int first;

        private final ScalarComparison scalars;
        private final int[] allFields;
        private final int[] nestedFields;

        /** Made at the first picture, since a type may contain itself. */
        private Camera @Nullable [] cameras;

        ObjectCamera(JavaType type, boolean named) {
            this.type = type;
            fields = PlainData.fieldsOf(type.getRawClass()).toArray(Field[]::new);
            first = named ? 1 : 0;
            scalars = new ScalarComparison(fields, first);
            allFields = IntStream.range(0, fields.length).toArray();
            nestedFields = Arrays.stream(allFields)
                    .filter(i -> !PlainData.isScalar(fields[i].getType()))
                    .toArray();
            names = Stream.concat(
                            Stream.of(TYPE).limit(first), Arrays.stream(fields).map(Field::getName))
                    .toArray();
        }

        @Override
        @SuppressWarnings("ReferenceEquality")
        public Object take(Object value, @Nullable Object earlier) {
            Camera[] parts = cameras();
            ValueNode old = earlier instanceof ValueNode node && node.keys == names ? node : null;
            @Nullable Object[] values = old == null ? blank() : old.values;
            for (int i : old != null && scalars.holds(value, values) ? nestedFields : allFields) {
                Object before = values[first + i];
                Object now = parts[i].takeUnlessNull(PlainData.read(fields[i], value), before);
                if (now != before) {
                    values = old != null && values == old.values ? values.clone() : values;
                    values[first + i] = now;
                }
            }
            return old != null && values == old.values ? old : new ValueNode(ValueNode.Kind.OBJECT, names, values);
        }

        private @Nullable Object[] blank() {
            @Nullable Object[] values = new Object[names.length];
            Arrays.fill(values, 0, first, type.getRawClass().getSimpleName());
            return values;
        }

        private Camera[] cameras() {
            if (cameras == null) {
                cameras = Arrays.stream(fields)
                        .map(field -> of(
                                PlainData.typeOf(field, type),
                                type.getRawClass().getSimpleName() + "." + field.getName()))
                        .toArray(Camera[]::new);
            }
            return cameras;
        }
    }
}
