package dev.lanyard.engine.state;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** The collections that state is read into. A declared type gets the first that it can hold. */
@SuppressWarnings({"JdkObsolete", "unchecked", "rawtypes"})
enum Container {
    ARRAY_LIST(ArrayList.class),
    LINKED_LIST(LinkedList.class),
    ARRAY_DEQUE(ArrayDeque.class),
    PRIORITY_QUEUE(PriorityQueue.class),
    LINKED_SET(LinkedHashSet.class),
    HASH_SET(HashSet.class),
    TREE_SET(TreeSet.class),
    ENUM_SET(EnumSet.class),
    LINKED_MAP(LinkedHashMap.class),
    HASH_MAP(HashMap.class),
    TREE_MAP(TreeMap.class),
    ENUM_MAP(EnumMap.class);

    private static final List<Container> ALL = List.of(values());

    private static final ClassValue<Container> OF_VALUE = new ClassValue<>() {
        @Override
        protected Container computeValue(Class<?> type) {
            return ALL.stream()
                    .filter(container -> container.type.isAssignableFrom(type))
                    .findFirst()
                    .orElseGet(() -> nearest(type));
        }
    };

    private final Class<?> type;

    Container(Class<?> type) {
        this.type = type;
    }

    /** The one that behaves as this collection or map does. */
    static Container of(Object value) {
        return OF_VALUE.get(value.getClass());
    }

    private static Container nearest(Class<?> type) {
        if (Map.class.isAssignableFrom(type)) {
            return SortedMap.class.isAssignableFrom(type) ? TREE_MAP : LINKED_MAP;
        } else if (Set.class.isAssignableFrom(type)) {
            return SortedSet.class.isAssignableFrom(type) ? TREE_SET : LINKED_SET;
        }
        return Queue.class.isAssignableFrom(type) ? LINKED_LIST : ARRAY_LIST;
    }

    /** Null if the type is none that state may declare. */
    static @Nullable Container forDeclared(Class<?> declared) {
        return ALL.stream()
                .filter(container -> isDeclarable(declared) && declared.isAssignableFrom(container.type))
                .findFirst()
                .orElse(null);
    }

    private static boolean isDeclarable(Class<?> type) {
        return Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type);
    }

    /** The one that was stored under this name, if the declared type can still hold it; otherwise that type's own. */
    static Container forStored(@Nullable String name, Layout declared) {
        if (name != null) {
            for (Container stored : ALL) {
                if (stored.label().equals(name)
                        && declared.raw.isAssignableFrom(stored.type)
                        && (declared.sortedBy().isEnum() || (stored != ENUM_SET && stored != ENUM_MAP))) {
                    return stored;
                }
            }
        }
        return requireNonNull(declared.container);
    }

    static @Nullable Comparator<?> comparatorOf(@Nullable Object value) {
        Comparator<?> order = value instanceof SortedMap<?, ?> map
                ? map.comparator()
                : value instanceof SortedSet<?> set
                        ? set.comparator()
                        : value instanceof PriorityQueue<?> queue ? queue.comparator() : null;
        return Comparator.naturalOrder().equals(order) ? null : order;
    }

    String label() {
        return type.getSimpleName();
    }

    boolean isSorted() {
        return this == PRIORITY_QUEUE || this == TREE_SET || this == ENUM_SET || this == TREE_MAP || this == ENUM_MAP;
    }

    /** Whether it keeps every item, in the order given. */
    boolean isList() {
        return this == ARRAY_LIST || this == LINKED_LIST || this == ARRAY_DEQUE;
    }

    /** The one with the same contents that keeps their order. */
    Container ordered() {
        return this == HASH_SET ? LINKED_SET : this == HASH_MAP ? LINKED_MAP : this;
    }

    Object create(Class keys, @Nullable Comparator order) {
        return switch (this) {
            case ARRAY_LIST -> new ArrayList<>();
            case LINKED_LIST -> new LinkedList<>();
            case ARRAY_DEQUE -> new ArrayDeque<>();
            case PRIORITY_QUEUE -> new PriorityQueue<>(order);
            case LINKED_SET -> new LinkedHashSet<>();
            case HASH_SET -> new HashSet<>();
            case TREE_SET -> new TreeSet<>(order);
            case ENUM_SET -> EnumSet.noneOf(keys);
            case LINKED_MAP -> new LinkedHashMap<>();
            case HASH_MAP -> new HashMap<>();
            case TREE_MAP -> new TreeMap<>(order);
            case ENUM_MAP -> new EnumMap<>(keys);
        };
    }
}
