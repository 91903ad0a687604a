package dev.lanyard.game.loop;

import static java.util.Objects.requireNonNull;

import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.world.World;
import org.jspecify.annotations.Nullable;

/** The running world. A reload puts another in its place; any thread may read its rules. */
public final class CurrentWorld {
    private volatile @Nullable World world;

    public World world() {
        return requireNonNull(world);
    }

    public GameDefinition definition() {
        return world().definition();
    }

    public void set(World next) {
        world = next;
    }
}
