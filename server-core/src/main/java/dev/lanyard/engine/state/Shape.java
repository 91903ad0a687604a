package dev.lanyard.engine.state;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What a class and everything in it looked like when a value was written. It is stored beside saves, so its JSON is a
 * released format.
 */
public final class Shape {
    /**
     * One declared type. The keys, the items and the members' types are keys of {@link Contents#types}.
     *
     * @param ordered whether the order of its items is a part of its value
     */
    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Type(
            String name,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean ordered,
            @Nullable String keys,
            @Nullable String items,
            @JsonSetter(nulls = Nulls.AS_EMPTY) SortedMap<String, Member> members,
            @JsonSetter(nulls = Nulls.AS_EMPTY) SortedMap<String, Member> cases) {
        boolean isObject() {
            return !cases.isEmpty();
        }
    }

    @JsonInclude(JsonInclude.Include.NON_EMPTY)
    record Member(
            String type, @JsonSetter(nulls = Nulls.AS_EMPTY) List<String> was) {}

    /** {@code root} is the key of the class itself. */
    record Contents(String root, SortedMap<String, Type> types) {}

    final Contents contents;
    private volatile @Nullable String text;
    private final int hash;

    private Shape(Contents contents) {
        this.contents = contents;
        hash = contents.hashCode();
    }

    /**
     * Reads what {@link #text} gave.
     *
     * @throws IllegalArgumentException if it is damaged
     */
    public static Shape parse(String text) {
        return new Shape(Documents.fromBytes(text.getBytes(UTF_8), Contents.class));
    }

    /** The binary name of the class that it is the shape of. */
    public String className() {
        return contents.root();
    }

    /** The same for the same classes. */
    public String text() {
        String known = text;
        if (known == null) {
            known = new String(Documents.toBytes(contents), UTF_8);
            text = known;
        }
        return known;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shape shape && contents.equals(shape.contents);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    static Shape of(Layout root) {
        SortedMap<String, Type> types = new TreeMap<>();
        return new Shape(new Contents(add(root, types, new HashSet<>()), types));
    }

    private static String add(Layout layout, Map<String, Type> types, Set<Layout> seen) {
        String key = layout.type.toCanonical();
        if (seen.add(layout)) {
            types.put(
                    key,
                    new Type(
                            layout.name,
                            layout.kind == Layout.Kind.ARRAY || List.class.isAssignableFrom(layout.raw),
                            layout.keys == null ? null : add(layout.keys, types, seen),
                            layout.items == null ? null : add(layout.items, types, seen),
                            add(layout.members, types, seen),
                            add(layout.cases, types, seen)));
        }
        return key;
    }

    private static SortedMap<String, Member> add(
            Map<String, Layout.Member> members, Map<String, Type> types, Set<Layout> seen) {
        SortedMap<String, Member> added = new TreeMap<>();
        members.forEach((name, member) -> added.put(name, new Member(add(member.layout(), types, seen), member.was())));
        return added;
    }
}
