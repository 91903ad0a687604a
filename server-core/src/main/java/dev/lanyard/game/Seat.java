package dev.lanyard.game;

import dev.lanyard.store.Save;
import dev.lanyard.wire.Names;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A logged-in session. Its player is in the world once a character is chosen, which is usually at once. */
final class Seat {
    final long session;

    /** Oldest first. */
    final List<Figure> characters;

    Ticket ticket;

    @Nullable
    Figure chosen;

    Seat(long session, Ticket ticket, List<Figure> characters) {
        this.session = session;
        this.ticket = ticket;
        this.characters = characters;
    }

    /** Gateways number their sessions upwards from 1 or more. */
    boolean isTestPlayer() {
        return session < 0;
    }

    Optional<Figure> character(String name) {
        return characters.stream()
                .filter(figure -> Names.key(figure.name).equals(Names.key(name)))
                .findFirst();
    }

    /** One of a player's characters. */
    static final class Figure {
        final String name;

        /** The data as the store last had it, or as it began. */
        Save save;

        /** False for the character that a newcomer is given, until its data first changes. */
        boolean stored;

        Figure(Save save, boolean stored) {
            this.name = save.character();
            this.save = save;
            this.stored = stored;
        }
    }
}
