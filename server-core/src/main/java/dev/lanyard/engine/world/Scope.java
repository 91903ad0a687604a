package dev.lanyard.engine.world;

import dev.lanyard.api.Owner;
import dev.lanyard.api.Player;
import dev.lanyard.api.Task;
import java.time.Duration;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the game, a room and a player have in common: they own timers and background work. */
abstract sealed class Scope implements Owner permits LiveGame, LivePlayer, LiveRoom {
    final World world;

    /** The ids of its timers and tasks. */
    final Set<Long> pending = new HashSet<>();

    /** Whether the player has left or the room has closed. */
    boolean gone;

    Scope(World world) {
        this.world = world;
    }

    /** The player that its events offer to a method. */
    @Nullable
    LivePlayer eventPlayer() {
        return null;
    }

    /** The room that its events offer to a method. */
    @Nullable
    LiveRoom<?> eventRoom() {
        return null;
    }

    @Override
    public final long after(Duration delay, Record event) {
        return set(delay, false, event);
    }

    @Override
    public final long every(Duration interval, Record event) {
        if (interval.toMillis() < 1) {
            throw new IllegalArgumentException(
                    "A repeating timer needs an interval of 1 ms or more, not " + interval + ".");
        }
        return set(interval, true, event);
    }

    private long set(Duration delay, boolean repeats, Record event) {
        checkDeliverable(event);
        // At least 1 ms, so that a timer that sets itself again cannot stop time; at most so long that sums stay exact.
        long millis = Math.max(1, Math.min(delay.toMillis(), Long.MAX_VALUE / 4));
        long id = ++world.lastId;
        if (!gone) {
            world.schedule.add(
                    new Schedule.Timer(id, world.now + millis, repeats ? millis : 0, this, world.states.copy(event)));
        }
        return id;
    }

    @Override
    public final void background(Task<?> task) {
        world.checkRunning();
        if (!task.getClass().isRecord()) {
            throw new IllegalArgumentException(
                    "A task has to be a record that implements Task, not a lambda, which could reach the game's state.");
        }
        long number = ++world.lastId;
        world.host.start(number, world.states.copy(task));
        if (!gone) {
            world.schedule.addTask(number, this);
        }
    }

    @Override
    public final void save(Collection<? extends Player> players, Record acknowledgement) {
        checkDeliverable(acknowledgement);
        Record event = world.states.copy(acknowledgement);
        world.saving.together(players);
        long number = ++world.lastId;
        world.host.acknowledgeSaves(number, event);
        if (!gone) {
            world.schedule.addTask(number, this);
        }
    }

    @Override
    public final void save(Collection<? extends Player> players) {
        world.checkRunning();
        world.saving.together(players);
    }

    private void checkDeliverable(Record event) {
        world.checkRunning();
        if (world.definition.event(event.getClass()) == null) {
            throw new IllegalArgumentException("No @OnEvent method takes "
                    + event.getClass().getSimpleName() + ". Write one with it as a parameter.");
        }
    }

    final void end() {
        gone = true;
        world.schedule.dropAllOf(this);
    }
}
