package dev.lanyard.game;

import static java.util.Objects.requireNonNull;

import dev.lanyard.game.rules.Rules;
import dev.lanyard.game.world.World;
import org.jspecify.annotations.Nullable;

/** The running world. A reload puts another in its place; any thread may read its rules. */
final class Stage {
    private volatile @Nullable World world;

    World world() {
        return requireNonNull(world);
    }

    Rules rules() {
        return world().rules();
    }

    void set(World next) {
        world = next;
    }
}
