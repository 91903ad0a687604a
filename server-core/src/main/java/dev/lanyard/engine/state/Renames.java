package dev.lanyard.engine.state;

import dev.lanyard.api.Was;
import java.lang.reflect.AnnotatedElement;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Finds what a stored name is called today. It is the same for fields, enum constants and classes. */
public final class Renames {
    private Renames() {}

    /** The names in its {@link Was}. */
    public static List<String> earlierNames(AnnotatedElement element) {
        Was was = element.getAnnotation(Was.class);
        return was == null ? List.of() : List.of(was.value());
    }

    /**
     * Today's name for a stored one, or null if it has none. Both maps give each name's earlier names.
     *
     * <p>A rename applies once: after it, the old name is free for something new. Undoing it needs no annotation.
     */
    static @Nullable String today(String name, Map<String, List<String>> stored, Map<String, List<String>> today) {
        for (Map.Entry<String, List<String>> candidate : today.entrySet()) {
            boolean applied = stored.containsKey(name)
                    && earlier(candidate.getKey(), stored).contains(name);
            if (candidate.getValue().contains(name) && !applied) {
                return candidate.getKey();
            }
        }
        if (today.containsKey(name)) {
            return name;
        }
        return earlier(name, stored).stream()
                .filter(old -> today.containsKey(old) && !stored.containsKey(old))
                .findFirst()
                .orElse(null);
    }

    private static List<String> earlier(String name, Map<String, List<String>> names) {
        return names.getOrDefault(name, List.of());
    }

    /**
     * The class among today's that takes the place of the one with this binary name, if any.
     *
     * @param before the classes of that name's build, as far as they are known
     */
    public static Optional<Class<?>> successor(String name, List<Class<?>> before, List<Class<?>> now) {
        return successor(name, earlierNames(before), now);
    }

    /** Each class's earlier names, by its binary name. */
    public static Map<String, List<String>> earlierNames(List<Class<?>> classes) {
        Map<String, List<String>> names = new LinkedHashMap<>();
        classes.forEach(type -> names.put(type.getName(), earlierNames(type)));
        return names;
    }

    /** The same, where all that is left of that build is its classes' {@link #earlierNames(List)}. */
    public static Optional<Class<?>> successor(String name, Map<String, List<String>> before, List<Class<?>> now) {
        String simple = simpleName(name);
        String next = today(simple, bySimpleName(before), bySimpleName(earlierNames(now)));
        List<Class<?>> named =
                now.stream().filter(type -> type.getSimpleName().equals(next)).toList();
        Optional<Class<?>> same =
                named.stream().filter(type -> type.getName().equals(name)).findFirst();
        // Otherwise it is renamed or has moved; but a namesake that was there before has state of its own.
        return same.or(() -> named.stream()
                .filter(type -> !type.getSimpleName().equals(simple) || !before.containsKey(type.getName()))
                .findFirst());
    }

    private static Map<String, List<String>> bySimpleName(Map<String, List<String>> classes) {
        Map<String, List<String>> names = new LinkedHashMap<>();
        classes.forEach((name, earlier) -> names.computeIfAbsent(simpleName(name), first -> new ArrayList<>())
                .addAll(earlier));
        return names;
    }

    /** A class's binary name without its package and outer classes. */
    public static String simpleName(String name) {
        return name.substring(Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1);
    }
}
