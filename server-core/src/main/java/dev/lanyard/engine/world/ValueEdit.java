package dev.lanyard.engine.world;

import dev.lanyard.engine.state.HandEdits;
import dev.lanyard.engine.state.Written;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/**
 * The host's change of one value. All of the state is written down, changed there and read back, as any root may share an
 * object with any other, and a value may lie in a record, which cannot be changed.
 */
final class ValueEdit {
    private final World world;
    private final List<Schedule.Timer> timers;
    private final List<Object> edited;

    /** Throws {@link IllegalArgumentException} with why it cannot be done. It changes nothing. */
    ValueEdit(World world, Event.ValueSet edit) {
        this.world = world;
        List<Written.Root> roots = StateRoots.of(world);
        timers = world.schedule.timers.stream()
                .filter(timer -> timer.event() != null)
                .toList();
        List<Written.Root> named = new ArrayList<>(roots.subList(0, roots.size() - timers.size()));
        for (Schedule.Timer timer : timers) {
            Written.Root root = roots.get(named.size());
            named.add(new Written.Root(pathOf(timer, root.path()), root.value(), root.saved()));
        }
        edited = HandEdits.withValue(world.states, named, edit.path(), edit.json());
    }

    private static String pathOf(Schedule.Timer timer, String start) {
        String owner = timer.owner() instanceof LivePlayer player
                ? player.name()
                : timer.owner() instanceof LiveRoom<?> room ? room.id() : "the game";
        return start + " of " + owner + " #" + timer.id() + "/event";
    }

    void apply() {
        Iterator<Object> next = edited.iterator();
        world.game.states.instances.replaceAll((type, old) -> next.next());
        world.players.values().forEach(player -> player.states.instances.replaceAll((type, old) -> next.next()));
        world.rooms.values().forEach(room -> replaceState(room, next.next()));
        timers.forEach(timer -> world.schedule.replaceEvent(timer, (Record) next.next()));
        world.sync.expectChanges();
        if (world.definition.savesAnything()) {
            world.saving.together(List.of());
        }
    }

    @SuppressWarnings("unchecked") // It has been read as the class that it had.
    private static <S> void replaceState(LiveRoom<S> room, Object state) {
        room.state = (S) state;
    }
}
