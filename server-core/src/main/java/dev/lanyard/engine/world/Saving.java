package dev.lanyard.engine.world;

import dev.lanyard.api.Player;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Hands players' saved data to the world.host. */
record Saving(World world) {
    /** Saves a player without the game asking, if it has a saved class. */
    void unasked(LivePlayer player) {
        try {
            if (world.definition.savedType() != null) {
                together(List.of(player));
            }
        } catch (IllegalArgumentException e) {
            world.host.failed("Saving", e);
        }
    }

    void together(Collection<? extends Player> group) {
        Class<?> type = world.definition.savedType();
        if (type == null && !world.definition.hasSavedWorld()) {
            throw new IllegalStateException("The game has no @Saved class.");
        }
        Map<Long, Object> data = new LinkedHashMap<>();
        for (Player member : group) {
            LivePlayer player = (LivePlayer) member;
            if (player.departed) {
                throw new IllegalStateException(player + " has left, and can no longer be saved.");
            }
            if (type != null) {
                data.put(player.id(), player.states.get(type));
            }
        }
        world.host.save(data);
    }
}
