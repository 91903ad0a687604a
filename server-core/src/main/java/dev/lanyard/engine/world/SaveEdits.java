package dev.lanyard.engine.world;

import static java.util.Objects.requireNonNull;

import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.Instances;
import dev.lanyard.engine.state.Json;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the saved objects of a running world by their keys, and carries out the host's edits of them. */
final class SaveEdits {
    private SaveEdits() {}

    static @Nullable Object part(World world, String key) {
        LiveRoom<?> room = room(world, key);
        return room != null
                ? room.state
                : world.game.states.instances.values().stream()
                        .filter(state -> GameDefinition.isOfSavedWorld(state.getClass())
                                && key.equals(SavedWorld.GAME + state.getClass().getSimpleName()))
                        .findFirst()
                        .orElse(null);
    }

    static @Nullable LiveRoom<?> room(World world, String key) {
        return world.rooms.values().stream()
                .filter(room -> room.isSaved() && key.equals(SavedWorld.ROOMS + room.id() + "/" + room.typeName()))
                .findFirst()
                .orElse(null);
    }

    /** An object keeps its identity, since other state may refer to it. */
    static void apply(World world, Event.SaveEdited edit) {
        Json value = edit.value();
        LiveRoom<?> room = room(world, edit.part());
        Object state = edit.player() != 0 ? world.savedData(edit.player()) : requireNonNull(part(world, edit.part()));
        if (value != null) {
            world.states.restoreInto(state, value);
        } else if (room != null) {
            room.close();
        } else if (state instanceof Record) {
            world.game.states.instances.remove(state.getClass());
        } else {
            world.states.restoreInto(
                    state,
                    world.states.write(Instances.create(state.getClass())).value());
        }
        world.sync.expectChanges();
        world.saving.together(
                edit.player() == 0 ? List.of() : List.of(requireNonNull(world.players.get(edit.player()))));
    }
}
