package dev.lanyard.engine.state;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Decides for each value that does not fit whether it was given up by name, and words the rest as losses. */
final class Losses {
    /** The field that a value is read for. */
    record Place(Layout owner, String storedName, String name) {}

    private static final Set<String> EMPTY = Set.of("null", "0", "0.0", "false", "\"\"", "[]", "{}");
    private static final int MAX_KINDS = 100;

    private final StatePath trail;
    private final Map<String, Loss> found = new LinkedHashMap<>();

    @Nullable
    Place place;

    /** Whether the root that is being read is a save. */
    boolean saved;

    /** Whether the value is a leftover, which is taken if it fits, and is kept elsewhere if not. */
    boolean optional;

    boolean migrated;

    Losses(StatePath trail) {
        this.trail = trail;
    }

    List<Loss> all() {
        return List.copyOf(found.values());
    }

    void noteRename(boolean renamed) {
        migrated |= renamed && saved;
    }

    /** The value cannot be put into its field as it is. */
    void misfit(String problem, boolean damage) {
        Place field = place;
        if (field == null) {
            add(problem, "Change the class back.", damage);
        } else if (!isDropped(field.owner(), field.storedName()) && !isDropped(field.owner(), field.name())) {
            add(
                    problem,
                    "Change " + nameOf(field.owner()) + "." + field.name() + " back, or to give up such values, write "
                            + dropped(field.owner(), field.storedName()) + ".",
                    damage);
        }
    }

    /** A check that is made when everything has been read, for the value that is being read now. */
    Runnable later(Supplier<Optional<String>> check) {
        Place field = place;
        boolean inSave = saved;
        String path = trail.toString();
        return () -> check.get().ifPresent(problem -> {
            place = field;
            saved = inSave;
            trail.start(path);
            misfit(problem, false);
        });
    }

    /** Today's class has no such field. */
    void noField(Mapping owner, String name, String value) {
        // In a running game, a field that holds nothing is not worth stopping a reload for.
        if (!isDropped(owner.layout, name) && (saved || !EMPTY.contains(value))) {
            add(
                    nameOf(owner.layout) + " has no field " + name + " for the stored " + value,
                    renamed(owner, name, false, "field"),
                    false);
        }
    }

    /** Today's enum has no such constant, or today's type no such case. */
    void noChoice(Mapping owner, String name) {
        Place field = place;
        if (isDropped(owner.layout, name) || (field != null && isDropped(field.owner(), field.storedName()))) {
            return;
        }
        boolean constant = owner.layout.kind == Layout.Kind.ENUM;
        String what = constant ? "constant" : "class";
        Shape.Type stored = owner.stored;
        add(
                nameOf(owner.layout) + " has no " + what + " " + StatePath.clip(name),
                renamed(owner, name, !constant, what),
                stored != null
                        && owner.isUnchanged()
                        && !(constant ? stored.members() : stored.cases()).containsKey(name));
    }

    private boolean isDropped(Layout owner, String name) {
        boolean dropped = owner.dropped.contains(name);
        migrated |= dropped && saved;
        return dropped;
    }

    private static String renamed(Mapping owner, String name, boolean isCase, String what) {
        List<String> candidates = owner.newcomers(isCase);
        String where = candidates.size() != 1
                ? "the " + what + " that takes its place"
                : (isCase ? "" : nameOf(owner.layout) + ".") + candidates.get(0);
        return "If it was renamed, write @Was(\"" + name + "\") on " + where + "; to give it up, write "
                + dropped(owner.layout, name) + ".";
    }

    private static String dropped(Layout owner, String name) {
        Set<String> names = new TreeSet<>(owner.dropped);
        names.add(name);
        return Loss.dropped(names, owner.raw);
    }

    private static String nameOf(Layout layout) {
        return layout.raw.getSimpleName();
    }

    private void add(String problem, String remedy, boolean damage) {
        if (!optional && (found.size() < MAX_KINDS || saved)) {
            new Loss(trail.toString(), problem, remedy, 1, saved, damage).addTo(found);
        }
    }
}
