package dev.lanyard.engine.views;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An object, a map or a list in a picture of a JSON view. Its values are nodes, scalars or null. */
final class ValueNode implements ViewCodec.ViewBaseline {
    enum Kind {
        OBJECT,
        MAP,
        LIST
    }

    static final Object[] NO_KEYS = {};

    final Kind kind;

    /** The objects of one class share one array of names. A list has none. */
    final Object[] keys;

    final @Nullable Object[] values;

    private @Nullable Map<Object, Integer> places;
    private int hash;

    ValueNode(Kind kind, Object[] keys, @Nullable Object[] values) {
        this.kind = kind;
        this.keys = keys;
        this.values = values;
    }

    /** Where a key is, or -1. Keys mostly keep their order, so the guess is usually right. */
    int indexOf(Object key, int guess) {
        if (guess < keys.length && keys[guess].equals(key)) {
            return guess;
        }
        if (places == null) {
            places = new HashMap<>(2 * keys.length);
            for (int i = 0; i < keys.length; i++) {
                places.put(keys[i], i);
            }
        }
        return places.getOrDefault(key, -1);
    }

    /** Whether a patch can turn this into the other. */
    boolean isShapedLike(ValueNode other) {
        return kind == other.kind && (kind != Kind.OBJECT || keys == other.keys);
    }

    /** What tells an item from the others in a list. */
    static @Nullable Object identityOf(@Nullable Object item) {
        if (item instanceof ValueNode node && node.kind == Kind.OBJECT) {
            for (int i = 0; i < node.keys.length; i++) {
                if (node.keys[i].equals("id")) {
                    return node.values[i];
                }
            }
        }
        return item;
    }

    /** The order of a map is no part of a view. */
    @Override
    public boolean equals(@Nullable Object object) {
        if (!(object instanceof ValueNode other) || !isShapedLike(other) || values.length != other.values.length) {
            return false;
        }
        if (kind != Kind.MAP || keys == other.keys) {
            return Arrays.equals(values, other.values);
        }
        int at = -1;
        for (int i = 0; i < keys.length; i++) {
            at = other.indexOf(keys[i], at + 1);
            if (at < 0 || !Objects.equals(values[i], other.values[at])) {
                return false;
            }
        }
        return true;
    }

    @Override
    public int hashCode() {
        if (hash == 0) {
            int sum = 1;
            for (Object value : values) {
                sum = (kind == Kind.MAP ? sum : 31 * sum) + Objects.hashCode(value);
            }
            hash = sum;
        }
        return hash;
    }
}
