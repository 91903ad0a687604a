package dev.lanyard.api;

import java.util.List;
import java.util.Optional;

/** Someone who is logged in. The gateway vouches for who they are: nothing in a message can change it. */
public interface Player extends Audience, Owner {
    /** Stands for this login in the game's state. No other login gets the same id while the server runs. */
    long id();

    /** The name exactly as the player typed it. */
    String name();

    /** The name of the character that they play; without selection, their own. */
    String character();

    /** False between {@link OnDrop} and {@link OnBack}. */
    boolean isConnected();

    /** Saves this player alone: see {@link Owner#save}. */
    default void save(Record acknowledgement) {
        save(List.of(this), acknowledgement);
    }

    /** Whether the player logged in under an earlier game process, whose rooms and state are gone. */
    boolean rejoined();

    /** This player's instance of a {@link PlayerState} class, or of the {@link Saved} class. */
    <S> S state(Class<S> type);

    /** The room that the player is in. */
    Optional<Room<?>> room();

    /**
     * Moves the player into a room, out of any other.
     *
     * @throws IllegalStateException if the room is full or closed, or the player has left
     */
    void enter(Room<?> room);

    /** Takes the player out of their room, if they are in one. They stay logged in. */
    void exitRoom();

    /**
     * Answers this player's current request with an error. The calling method goes on, so return after it.
     *
     * @param code the game's own, from 2000 to 8999
     * @throws IllegalStateException if no request of this player is being handled, or it was already refused
     */
    void refuse(int code, String reason);

    /** Disconnects the player when the current event ends. They get what was sent to them, and then the reason. */
    void kick(String reason);
}
