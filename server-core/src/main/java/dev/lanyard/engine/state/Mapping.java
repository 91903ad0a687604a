package dev.lanyard.engine.state;

import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Pairs a type as it was stored with today's layout, and works out once where each stored name goes. */
final class Mapping {
    /**
     * Where a stored field, constant or case goes.
     *
     * @param mapping for its value
     * @param renamed whether it was stored under another name
     */
    record Target(Layout.Member member, Mapping mapping, boolean renamed, Losses.Place place) {}

    final Layout layout;

    /** Null if nothing is known of it. */
    final Shape.@Nullable Type stored;

    private final Map<String, Shape.Type> types;
    private final boolean sameShape;
    private final Map<List<Object>, Mapping> all;
    private final Map<String, Target> members = new ConcurrentHashMap<>();
    private final Map<String, Target> cases = new ConcurrentHashMap<>();
    private volatile @Nullable Mapping keys;
    private volatile @Nullable Mapping items;

    Mapping(Layout layout, @Nullable Shape shape) {
        this(
                layout,
                shape == null ? "" : shape.contents.root(),
                shape == null ? Map.of() : shape.contents.types(),
                Shape.of(layout).equals(shape),
                new ConcurrentHashMap<>());
    }

    private Mapping(
            Layout layout,
            String key,
            Map<String, Shape.Type> types,
            boolean sameShape,
            Map<List<Object>, Mapping> all) {
        this.layout = layout;
        this.types = types;
        this.sameShape = sameShape;
        this.all = all;
        stored = types.get(key);
    }

    private Mapping child(Layout part, @Nullable String storedKey) {
        String key = Objects.requireNonNullElse(storedKey, "");
        return all.computeIfAbsent(List.of(part, key), absent -> new Mapping(part, key, types, sameShape, all));
    }

    Mapping keys() {
        Mapping known = keys;
        if (known == null) {
            known = child(layout.keys(), stored == null ? null : stored.keys());
            keys = known;
        }
        return known;
    }

    Mapping items() {
        Mapping known = items;
        if (known == null) {
            known = child(layout.items(), stored == null ? null : stored.items());
            items = known;
        }
        return known;
    }

    /** The stored type's name, or null. */
    @Nullable
    String storedName() {
        return stored == null ? null : stored.name();
    }

    /** Whether the type is as it was, so that a value which does not fit it is damaged and not the victim of an edit. */
    boolean isUnchanged() {
        return layout.name.equals(storedName());
    }

    /** Whether nothing in the root's class has changed. */
    boolean isSameShape() {
        return sameShape;
    }

    /** Whether the stored class had this field. Values from before shapes were stored can have others. */
    boolean declared(String field) {
        return stored != null && (stored.members().containsKey(field) || stored.keys() != null);
    }

    /** Null if today's class has no place for that field or constant. */
    @Nullable
    Target member(String name) {
        Target target = members.get(name);
        return target != null ? target : members.computeIfAbsent(name, this::findMember);
    }

    private @Nullable Target findMember(String name) {
        Map<String, Shape.Member> before = stored == null ? Map.of() : stored.members();
        Target target = find(name, before, layout.members);
        // Constants can merge, but a field that another is renamed to has no room for its own old value.
        boolean displaced = target != null
                && !target.renamed()
                && layout.kind == Layout.Kind.OBJECT
                && target.member().was().stream()
                        .filter(old -> before.containsKey(old) && !old.equals(name))
                        .anyMatch(old -> name.equals(today(old, before, layout.members)));
        return displaced ? null : target;
    }

    /** Null if today's type has no such case. The name is null for a value of the declared class itself. */
    @Nullable
    Target option(@Nullable String name) {
        String key = Objects.requireNonNullElse(name, "");
        Target target = cases.get(key);
        return target != null ? target : cases.computeIfAbsent(key, absent -> findOption(name));
    }

    private @Nullable Target findOption(@Nullable String name) {
        String own = stored == null ? null : stored.name().replaceFirst("<.*", "");
        Map<String, Shape.Member> before = stored == null ? Map.of() : stored.cases();
        String given = name != null ? name : own;
        Target target = given == null ? null : find(given, before, layout.cases);
        Layout.Member itself = layout.casesByClass.get(layout.raw);
        if (itself != null && target == null && (name == null || name.equals(own))) {
            // The declared class can be renamed freely, since its name says nothing.
            return new Target(itself, this, false, new Losses.Place(layout, itself.name(), itself.name()));
        }
        return target;
    }

    private @Nullable Target find(String name, Map<String, Shape.Member> before, Map<String, Layout.Member> now) {
        String next = today(name, before, now);
        Layout.Member member = next == null ? null : now.get(next);
        if (member == null && name.contains(".")) {
            // A class or a field that was named in full because it had a namesake.
            member = now.get(Renames.simpleName(name));
        }
        if (member == null) {
            return null;
        }
        Shape.Member old = before.get(name);
        String type = old != null ? old.type() : stored == null || stored.keys() == null ? null : stored.items();
        return new Target(
                member,
                child(member.layout(), type),
                !member.name().equals(name),
                new Losses.Place(layout, name, member.name()));
    }

    private static @Nullable String today(
            String name, Map<String, Shape.Member> before, Map<String, Layout.Member> now) {
        return Renames.today(name, earlierNames(before, Shape.Member::was), earlierNames(now, Layout.Member::was));
    }

    private static <M> Map<String, List<String>> earlierNames(Map<String, M> members, Function<M, List<String>> was) {
        Map<String, List<String>> names = new LinkedHashMap<>();
        members.forEach((name, member) -> names.put(name, was.apply(member)));
        return names;
    }

    /** Today's fields, constants or cases that were not there before: what a lost one may have been renamed to. */
    List<String> newcomers(boolean amongCases) {
        Set<String> before = stored == null ? Set.of() : (amongCases ? stored.cases() : stored.members()).keySet();
        return (amongCases ? layout.cases : layout.members)
                .values().stream()
                        .filter(member -> !before.contains(member.name()) && Collections.disjoint(member.was(), before))
                        .map(Layout.Member::name)
                        .toList();
    }
}
