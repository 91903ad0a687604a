package dev.lanyard.api;

import java.time.Duration;
import java.util.Collection;
import java.util.List;

/**
 * The game, a room or a player, as the owner of timers and background work. Both end in an {@link OnEvent} method, and
 * both are dropped when the room closes or the player leaves.
 */
public interface Owner {
    /** Delivers the event once, and returns an id for {@link Game#cancel}. */
    long after(Duration delay, Record event);

    /** Delivers the event again and again, and returns an id for {@link Game#cancel}. */
    long every(Duration interval, Record event);

    /** Runs a copy of the task on another thread, and delivers its result, or a {@link TaskFailed}. */
    void background(Task<?> task);

    /**
     * Saves these players' {@link Saved} data and the saved world, all of it or none, as a trade needs. The event is delivered
     * once it is on disk, and a {@link SaveFailed} if it could not be written.
     */
    void save(Collection<? extends Player> players, Record acknowledgement);

    /** The same, with no event afterwards. A write that fails is logged and tried again. */
    void save(Collection<? extends Player> players);

    /** Saves the {@link Saved} game state and rooms, and then delivers the event or a {@link SaveFailed}. */
    default void save(Record acknowledgement) {
        save(List.of(), acknowledgement);
    }

    /** The same, with no event afterwards. */
    default void save() {
        save(List.of());
    }
}
