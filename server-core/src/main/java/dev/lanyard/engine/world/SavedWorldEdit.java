package dev.lanyard.engine.world;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.lanyard.api.Dropped;
import dev.lanyard.api.GameState;
import dev.lanyard.api.RoomType;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.state.Loss;
import dev.lanyard.engine.state.Renames;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an edit does to the classes of a saved world: which go on, which are given up, and which would be lost. */
final class SavedWorldEdit {
    /** One build's classes that a saved world can hold, each with its earlier names. It is a part of the saved world. */
    record Classes(
            @JsonSetter(nulls = Nulls.AS_EMPTY) SortedMap<String, List<String>> game,
            @JsonSetter(nulls = Nulls.AS_EMPTY) SortedMap<String, List<String>> rooms,
            @JsonSetter(nulls = Nulls.AS_EMPTY) SortedMap<String, List<String>> events) {
        static Classes of(GameDefinition definition) {
            Function<Snapshot.Owner, SortedMap<String, List<String>>> names =
                    owner -> new TreeMap<>(Renames.earlierNames(candidates(owner, definition)));
            return new Classes(
                    names.apply(Snapshot.Owner.GAME),
                    names.apply(Snapshot.Owner.ROOM),
                    names.apply(Snapshot.Owner.TIMER));
        }

        private Map<String, List<String>> owned(Snapshot.Owner owner) {
            return owner == Snapshot.Owner.GAME ? game : owner == Snapshot.Owner.ROOM ? rooms : events;
        }
    }

    final List<Loss> losses = new ArrayList<>();

    /** Whether a class followed a rename, or was dropped by name. */
    boolean migrated;

    private final Classes before;
    private final GameDefinition today;
    private final Map<List<Object>, Optional<Class<?>>> successors = new HashMap<>();

    SavedWorldEdit(Classes before, GameDefinition today) {
        this.before = before;
        this.today = today;
    }

    private static List<Class<?>> candidates(Snapshot.Owner owner, GameDefinition definition) {
        return owner == Snapshot.Owner.TIMER
                ? definition.eventTypes().stream()
                        .sorted(Comparator.comparing(Class::getName))
                        .toList()
                : definition.stateTypes(owner == Snapshot.Owner.GAME ? GameState.class : RoomType.class);
    }

    /** Today's class for the saved object at this path; null if it is saved no longer, which is a loss unless it is dropped. */
    @Nullable
    Class<?> follow(Snapshot.Owner owner, String className, String path) {
        Class<?> type = successors
                .computeIfAbsent(
                        List.of(owner, className),
                        first -> Renames.successor(className, before.owned(owner), candidates(owner, today)))
                .orElse(null);
        String name = Renames.simpleName(className);
        if (type != null && (owner == Snapshot.Owner.TIMER || GameDefinition.isOfSavedWorld(type))) {
            migrated |= !type.getSimpleName().equals(name);
            return type;
        }
        if (controllers().anyMatch(controller -> droppedBy(controller).contains(name))) {
            migrated = true;
        } else {
            losses.add(loss(path, owner, name, type));
        }
        return null;
    }

    private Loss loss(String path, Snapshot.Owner owner, String name, @Nullable Class<?> unsaved) {
        String problem = unsaved != null
                ? unsaved.getSimpleName() + " is no longer @Saved"
                : owner == Snapshot.Owner.TIMER
                        ? "no @OnEvent method takes " + name
                        : "the game has no " + (owner == Snapshot.Owner.GAME ? "@GameState" : "@RoomType") + " class "
                                + name;
        String keep = unsaved != null
                ? "Write @Saved on " + unsaved.getSimpleName()
                : "If it was renamed, write @Was(\"" + name + "\") on the class that takes its place";
        Class<?> controller = controllers().findFirst().orElseThrow();
        Set<String> dropped = new TreeSet<>(droppedBy(controller));
        dropped.add(name);
        return new Loss(
                path,
                problem,
                keep + "; to give it up, write " + Loss.dropped(dropped, controller) + ".",
                1,
                true,
                false);
    }

    private Stream<Class<?>> controllers() {
        return today.controllerTypes().stream();
    }

    private static List<String> droppedBy(Class<?> controller) {
        Dropped dropped = controller.getAnnotation(Dropped.class);
        return dropped == null ? List.of() : List.of(dropped.value());
    }
}
