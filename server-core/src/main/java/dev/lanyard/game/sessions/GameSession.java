package dev.lanyard.game.sessions;

import dev.lanyard.storage.database.Save;
import dev.lanyard.wire.Names;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A logged-in session. Its player is in the world once a character is chosen, which is usually at once. */
public final class GameSession {
    public final long session;

    /** Oldest first. */
    public final List<CharacterSlot> characters;

    public Ticket ticket;

    public @Nullable CharacterSlot chosen;

    public GameSession(long session, Ticket ticket, List<CharacterSlot> characters) {
        this.session = session;
        this.ticket = ticket;
        this.characters = characters;
    }

    /** Gateways number their sessions upwards from 1 or more. */
    public boolean isTestPlayer() {
        return session < 0;
    }

    public Optional<CharacterSlot> character(String name) {
        return characters.stream()
                .filter(figure -> Names.key(figure.name).equals(Names.key(name)))
                .findFirst();
    }

    /** One of a player's characters. */
    public static final class CharacterSlot {
        public final String name;

        /** The data as the store last had it, or as it began. */
        public Save save;

        /** False for the character that a newcomer is given, until its data first changes. */
        public boolean stored;

        public CharacterSlot(Save save, boolean stored) {
            this.name = save.character();
            this.save = save;
            this.stored = stored;
        }
    }
}
