package dev.lanyard.engine.world;

import dev.lanyard.engine.definition.ViewDefinition;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Decides when to compute the views that ask for no room, which a player has from login to logout. */
final class RoomlessViews {
    private final World world;
    private final Views views;
    private final List<ViewDefinition> definitions;
    private final boolean farSighted;
    private final Set<LivePlayer> changed = new LinkedHashSet<>();
    private boolean eventRan;

    RoomlessViews(World world, Views views) {
        this.world = world;
        this.views = views;
        definitions = world.definition.viewsOf(null);
        farSighted = definitions.stream().anyMatch(view -> view.handler().seesBeyondRoom());
    }

    boolean has(int id) {
        return definitions.stream().anyMatch(view -> view.id() == id);
    }

    void changed(LivePlayer player) {
        if (!definitions.isEmpty() && !views.isLooking()) {
            changed.add(player);
        }
    }

    void eventRan() {
        eventRan = farSighted;
    }

    boolean isDue() {
        return eventRan || !changed.isEmpty();
    }

    void sync() {
        if (isDue()) {
            update(changed, eventRan);
            changed.clear();
            eventRan = false;
        }
    }

    /** Sends what the running event has changed for one player. */
    void hurry(LivePlayer player) {
        if (changed.remove(player) || farSighted) {
            update(List.of(player), false);
        }
    }

    /** @param all whether a view that sees beyond its player is due for everyone */
    private void update(Collection<LivePlayer> players, boolean all) {
        for (ViewDefinition view : definitions) {
            // Everyone holds the same version of a shared view, so it never goes to some alone.
            boolean forEveryone =
                    !view.handler().needsPlayer() || (all && view.handler().seesBeyondRoom());
            views.update(
                    view,
                    null,
                    (forEveryone ? world.players.values() : players)
                            .stream()
                                    .filter(player -> player.isViewing() && !player.gone)
                                    .toList());
        }
    }
}
