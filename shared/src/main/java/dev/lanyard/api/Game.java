package dev.lanyard.api;

import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;

/** The running game: its players, rooms, clock and random numbers. Use it only inside a controller's method. */
public interface Game extends Owner {
    /**
     * Milliseconds of game time since the game started; with a {@link Saved} world, it goes on from where it stopped. It
     * does not change while a method runs, and clients keep a copy.
     */
    long now();

    /**
     * The wall clock, for what goes on while the server is off, as in "regrows in three days". It does not change while
     * a method runs, and a replay gets the same. Unlike {@link #now}, it can jump either way.
     */
    Instant date();

    /** The game's random numbers, which are part of its state. */
    RandomGenerator random();

    /** Puts a list into a random order, with {@link #random}. */
    default void shuffle(List<?> list) {
        for (int last = list.size() - 1; last > 0; last--) {
            Collections.swap(list, last, random().nextInt(last + 1));
        }
    }

    /** The server's log. Lines written while a player's event runs carry that player's name. */
    Log log();

    /** The game's instance of a {@link GameState} class. */
    <S> S state(Class<S> type);

    /** Everyone who is logged in. */
    Audience everyone();

    /** These players; nobody if there are none. */
    Audience to(Collection<? extends Player> players);

    /** A copy of the list of players, in the order in which they joined. */
    List<Player> players();

    /** The player with this {@link Player#id}, unless they have left. */
    Optional<Player> player(long id);

    /** The player with this name, compared as logins compare names. */
    Optional<Player> player(String name);

    /**
     * Opens a room around an instance of a {@link RoomType} class. Unless the type is kept when empty, someone has to
     * enter before the current event ends.
     */
    <S> Room<S> openRoom(S state);

    /** The oldest room of this type that has a free place and is neither locked nor private, or else a new one. */
    default <S> Room<S> roomWithSpace(Class<S> type) {
        return roomWithSpace(type, Map.of());
    }

    /** As {@link #roomWithSpace(Class)}, among the rooms that have these properties. A new room is given them. */
    <S> Room<S> roomWithSpace(Class<S> type, Map<String, String> properties);

    /** The private room with this code, however a player has typed it. */
    Optional<Room<?>> roomWithCode(String code);

    /**
     * Moves these players into a room, such as from a lobby to a match.
     *
     * @throws IllegalStateException before anyone has moved, if they do not all fit or one has left
     */
    void move(Collection<? extends Player> players, Room<?> room);

    /** The data table of a {@link Row} record, as it is now. */
    <R> Table<R> table(Class<R> type);

    /** Answers a request that was left open by {@link Player#replyLater}, unless its sender has left. */
    void reply(Pending request, Object message);

    /** Refuses a request that was left open, as {@link Player#refuse} would have. */
    void refuse(Pending request, int code, String reason);

    /** A copy of the list of rooms of this type, oldest first. */
    <S> List<Room<S>> rooms(Class<S> type);

    /** The room of this type with this {@link Room#id}, unless it has closed. */
    <S> Optional<Room<S>> room(Class<S> type, String id);

    /** Cancels a timer, and says whether it was still set. */
    boolean cancel(long timer);
}
