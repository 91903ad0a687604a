package dev.lanyard.engine.world;

import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.state.Written;
import java.util.ArrayList;
import java.util.List;

/** The objects that all of a world's state hangs from, with the paths that the State page gives them. */
public final class StateRoots {
    private StateRoots() {}

    /** The game's, each player's, each room's, and then the timers' events. */
    public static List<Written.Root> of(World world) {
        List<Written.Root> roots = new ArrayList<>();
        world.game
                .states
                .instances
                .values()
                .forEach(state -> roots.add(root("Game/", state, GameDefinition.isOfSavedWorld(state.getClass()))));
        for (LivePlayer player : world.players.values()) {
            player.states.instances.forEach((type, state) ->
                    roots.add(root(ofPlayer(player.name()), state, type == world.definition.savedType())));
        }
        world.rooms.values().forEach(room -> roots.add(root("Rooms/" + room.id() + "/", room.state, room.isSaved())));
        for (Schedule.Timer timer : world.schedule.timers) {
            if (timer.event() != null) {
                roots.add(root("Timers/", timer.event(), timer.owner() instanceof LiveRoom<?> room && room.isSaved()));
            }
        }
        return roots;
    }

    public static Written.Root ofSave(String player, Object data) {
        return root(ofPlayer(player), data, true);
    }

    /** What the paths of a player's state start with. */
    public static String ofPlayer(String name) {
        return "Players/" + name + "/";
    }

    private static Written.Root root(String owner, Object state, boolean saved) {
        return new Written.Root(owner + state.getClass().getSimpleName(), state, saved);
    }
}
