package dev.lanyard.engine.world;

import dev.lanyard.api.GameState;
import dev.lanyard.api.PlayerState;
import dev.lanyard.api.RoomType;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.state.Loaded;
import dev.lanyard.engine.state.Loss;
import dev.lanyard.engine.state.Purpose;
import dev.lanyard.engine.state.Renames;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.tables.Tables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** A world that has been written down for a reload. Any thread may read it into new code. */
public final class Carryover {
    private final GameDefinition before;
    private final Snapshot snapshot;
    private final List<Written.Root> originals;
    private final List<Written.Flaw> flaws = new ArrayList<>();

    /** Call it between two events. */
    public Carryover(World world) {
        before = world.definition;
        originals = StateRoots.of(world);
        snapshot = Snapshot.of(world, Purpose.RELOAD, written -> flaws.addAll(written.flaws()));
    }

    /** The state in new classes, with what it would lack. */
    public static final class Result {
        private final Snapshot snapshot;
        private final GameDefinition definition;
        private final Loaded loaded;
        private final List<Loss> losses;
        private final List<String> flaws;

        private Result(
                Snapshot snapshot, GameDefinition definition, Loaded loaded, List<Loss> losses, List<String> flaws) {
            this.snapshot = snapshot;
            this.definition = definition;
            this.loaded = loaded;
            this.losses = losses;
            this.flaws = flaws;
        }

        /** What the saves of those who are playing would lose. */
        public List<Loss> savedLosses() {
            return losses.stream().filter(Loss::saved).toList();
        }

        /** What else would be emptied, in words; empty if nothing. */
        public String emptied() {
            return (Loss.describe(losses.stream().filter(loss -> !loss.saved()).toList()) + " "
                            + String.join(" ", flaws))
                    .strip();
        }

        /** Whether a save's value followed a rename or was dropped by name. */
        public boolean migratesSaves() {
            return loaded.migrated();
        }

        /** The new world. Its next sync sends everyone their views afresh. */
        public World world(Tables tables, Host host) {
            World world = snapshot.build(definition, tables, host, loaded.values());
            world.players.values().forEach(world.sync::listAfresh);
            return world;
        }
    }

    public Result into(GameDefinition definition) {
        Map<List<Object>, Optional<Class<?>>> successors = new HashMap<>();
        List<Loaded.Root> roots = new ArrayList<>();
        List<Loss> gone = new ArrayList<>();
        for (Snapshot.Part part : snapshot.parts()) {
            Written.Root original = originals.get(roots.size());
            String path = original.path();
            Class<?> old = original.value().getClass();
            boolean saved = original.saved();
            Class<?> type = saved
                    ? definition.savedType()
                    : successors
                            .computeIfAbsent(
                                    List.of(part.owner(), old), first -> successor(old, part.owner(), definition))
                            .orElse(null);
            if (type == null) {
                gone.add(new Loss(
                        path,
                        "the game has no " + describe(part.owner()) + " " + old.getSimpleName(),
                        "If it was renamed, write @Was(\"" + old.getSimpleName()
                                + "\") on the class that takes its place.",
                        1,
                        false,
                        false));
            }
            roots.add(new Loaded.Root(path, part.json(), type, before.states().shapeOf(old), saved));
        }
        Loaded loaded = definition.states().load(roots);
        return new Result(
                snapshot,
                definition,
                loaded,
                Loss.merge(Stream.concat(gone.stream(), loaded.losses().stream())),
                flaws.stream()
                        .filter(Written.Flaw::empties)
                        .map(Written.Flaw::text)
                        .toList());
    }

    private Optional<Class<?>> successor(Class<?> old, Snapshot.Owner owner, GameDefinition definition) {
        return Renames.successor(old.getName(), candidates(owner, before), candidates(owner, definition));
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
