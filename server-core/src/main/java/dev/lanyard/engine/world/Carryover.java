package dev.lanyard.engine.world;

import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.state.Loaded;
import dev.lanyard.engine.state.Loss;
import dev.lanyard.engine.state.Purpose;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.tables.Tables;
import java.util.ArrayList;
import java.util.List;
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

        /** What the saved world, and the saves of those who are playing, would lose. */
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
            world.sync.reloaded();
            return world;
        }
    }

    public Result into(GameDefinition definition) {
        Successors successors = new Successors(before, definition);
        List<Loaded.Root> roots = new ArrayList<>();
        for (Snapshot.Part part : snapshot.parts()) {
            roots.add(successors.rootFor(part, originals.get(roots.size())));
        }
        Loaded loaded = definition.states().load(roots);
        return new Result(
                snapshot,
                definition,
                new Loaded(
                        loaded.values(),
                        loaded.losses(),
                        loaded.migrated() || successors.migrated(),
                        loaded.leftovers()),
                Loss.merge(Stream.concat(successors.losses(), loaded.losses().stream())),
                flaws.stream()
                        .filter(Written.Flaw::empties)
                        .map(Written.Flaw::text)
                        .toList());
    }
}
