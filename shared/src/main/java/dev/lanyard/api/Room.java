package dev.lanyard.api;

import java.util.List;

/**
 * A group of players with its own state, ticks and timers. Sending to it reaches everyone in it.
 *
 * @param <S> its {@link RoomType} class
 */
public interface Room<S> extends Audience, Owner {
    /** Stands for this room in messages and state, for example {@code Match-3}. */
    String id();

    /** The room's state, to read and change. */
    S state();

    /** The players in the order in which they entered. The list does not change afterwards. */
    List<Player> players();

    /** Whether the room has no place left. */
    boolean isFull();

    /** Everyone in the room but this player. */
    Audience except(Player player);

    /** Takes everyone out and removes the room with its timers. */
    void close();
}
