package dev.lanyard.api;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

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

    /** What the room list shows, and what matchmaking goes by. The map is sorted, and cannot be changed. */
    Map<String, String> properties();

    /**
     * Sets a property; null removes it.
     *
     * @throws IllegalArgumentException past 16 properties, 32 characters in a key or 128 in a value
     */
    void setProperty(String key, @Nullable String value);

    boolean isLocked();

    /** A locked room is passed over by matchmaking, and refuses clients. {@link Player#enter} still works. */
    void setLocked(boolean locked);

    /** Takes the room off the list and out of matchmaking, and returns the short code that clients join it with. */
    String makePrivate();

    /** If this room is private, makes the other private under its code, so that friends who have it can follow. */
    void passCodeTo(Room<?> other);

    /** The code, if the room is private. */
    Optional<String> code();

    /** Everyone in the room but this player. */
    Audience except(Player player);

    /** Takes everyone out and removes the room with its timers. */
    void close();
}
