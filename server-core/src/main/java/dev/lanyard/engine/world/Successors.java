package dev.lanyard.engine.world;

import dev.lanyard.api.GameState;
import dev.lanyard.api.PlayerState;
import dev.lanyard.api.RoomType;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.state.Loaded;
import dev.lanyard.engine.state.Loss;
import dev.lanyard.engine.state.Renames;
import dev.lanyard.engine.state.Written;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the class that each of a running world's objects has after a reload. */
final class Successors {
    private final GameDefinition before;
    private final GameDefinition today;
    private final SavedWorldEdit savedWorld;
    private final Map<List<Object>, Optional<Class<?>>> known = new HashMap<>();
    private final List<Loss> gone = new ArrayList<>();

    /** The rooms that are saved no longer, and whether each goes on all the same. */
    private final Map<@Nullable String, Boolean> givenUp = new HashMap<>();

    Successors(GameDefinition before, GameDefinition today) {
        this.before = before;
        this.today = today;
        savedWorld = new SavedWorldEdit(SavedWorldEdit.Classes.of(before), today);
    }

    /** How to read a part. A room has to come before its timers. */
    Loaded.Root rootFor(Snapshot.Part part, Written.Root original) {
        Class<?> old = original.value().getClass();
        Boolean roomGoesOn = givenUp.get(part.room());
        boolean saved = original.saved() && roomGoesOn == null;
        Class<?> type;
        if (!saved) {
            type = Boolean.FALSE.equals(roomGoesOn) ? null : unsaved(old, part.owner(), original.path());
        } else if (part.owner() == Snapshot.Owner.PLAYER) {
            type = today.savedType();
        } else {
            type = savedWorld.follow(part.owner(), old.getName(), original.path());
            saved = type != null;
            if (!saved && part.owner() != Snapshot.Owner.TIMER) {
                type = successor(old, part.owner());
            }
            if (!saved && part.owner() == Snapshot.Owner.ROOM) {
                givenUp.put(part.room(), type != null);
            }
        }
        return new Loaded.Root(
                original.path(), part.json(), type, before.states().shapeOf(old), saved);
    }

    /** The objects so far that have no class to go on in. */
    Stream<Loss> losses() {
        return Stream.concat(savedWorld.losses.stream(), gone.stream());
    }

    /** Whether a class of the saved world followed a rename, or was dropped by name. */
    boolean migrated() {
        return savedWorld.migrated;
    }

    private @Nullable Class<?> unsaved(Class<?> old, Snapshot.Owner owner, String path) {
        Class<?> type = successor(old, owner);
        if (type == null) {
            gone.add(new Loss(
                    path,
                    "the game has no " + describe(owner) + " " + old.getSimpleName(),
                    "If it was renamed, write @Was(\"" + old.getSimpleName() + "\") on the class that takes its place.",
                    1,
                    false,
                    false));
        }
        return type;
    }

    private @Nullable Class<?> successor(Class<?> old, Snapshot.Owner owner) {
        return known.computeIfAbsent(
                        List.of(owner, old),
                        first -> Renames.successor(old.getName(), candidates(owner, before), candidates(owner, today)))
                .orElse(null);
    }

    private static List<Class<?>> candidates(Snapshot.Owner owner, GameDefinition definition) {
        return switch (owner) {
            case GAME -> definition.stateTypes(GameState.class);
            case PLAYER -> definition.stateTypes(PlayerState.class);
            case ROOM -> definition.stateTypes(RoomType.class);
            case TIMER -> definition.recordTypes();
        };
    }

    private static String describe(Snapshot.Owner owner) {
        return switch (owner) {
            case GAME -> "@GameState class";
            case PLAYER -> "@PlayerState class";
            case ROOM -> "@RoomType class";
            case TIMER -> "record";
        };
    }
}
