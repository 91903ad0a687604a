package dev.lanyard.game;

import dev.lanyard.accounts.Refused;
import dev.lanyard.admin.Standing;
import dev.lanyard.api.Player;
import dev.lanyard.api.Room;
import dev.lanyard.game.Seat.Figure;
import dev.lanyard.game.world.Arrival;
import dev.lanyard.game.world.Outcome;
import dev.lanyard.game.world.World;
import dev.lanyard.protocol.CharacterRequest;
import dev.lanyard.protocol.ClientKind;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Names;
import dev.lanyard.wire.Wire;
import java.util.List;
import java.util.Optional;

/** Lists, creates and chooses characters. To the world, a change of character is a leave and a join. */
final class Selection {
    private final Stage stage;
    private final Seats seats;
    private final Saver saver;
    private final Outbox outbox;

    Selection(Stage stage, Seats seats, Saver saver, Outbox outbox) {
        this.stage = stage;
        this.seats = seats;
        this.saver = saver;
        this.outbox = outbox;
    }

    /** Puts a new seat's player into the world, unless they have a choice to make first. */
    void seat(Seat seat, boolean rejoined, World world) {
        Optional<Figure> known = seat.character(seat.ticket.character());
        if (known.isPresent() || seat.isTestPlayer() || most() == 1 || seat.characters.size() == 1) {
            play(seat, known.orElse(seat.characters.get(0)), rejoined, world);
        } else {
            seats.reissue(seat, seat.ticket);
        }
    }

    Outcome handle(long session, CharacterRequest request, World world) {
        Seat seat = seats.get(session);
        if (seat == null) {
            return Outcome.REFUSED;
        }
        world.save(session);
        Optional<String> problem = problemWith(request, seat);
        if (problem.isPresent()) {
            outbox.refuse(
                    session, Wire.CHARACTERS, most() == 1 ? Codes.UNKNOWN_ID : Codes.CHARACTER_REFUSED, problem.get());
            return Outcome.REFUSED;
        }
        Figure next = seat.chosen;
        if (!request.create().isEmpty()) {
            Figure created =
                    saver.newCharacter(seat.ticket.name(), request.create().strip());
            // A newcomer's untouched character only stood in until they made one.
            if (seat.characters.removeIf(figure -> !figure.stored)) {
                next = created;
            }
            seat.characters.add(created);
            saver.create(created);
        }
        next = seat.character(request.choose()).orElse(next);
        List<String> names = seat.characters.stream()
                .filter(figure -> figure.stored)
                .map(figure -> figure.name)
                .toList();
        outbox.send(new long[] {session}, outbox.protocol.characters(names, next == null ? "" : next.name));
        if (next != null && next != seat.chosen) {
            world.leave(session);
            play(seat, next, false, world);
        }
        return Outcome.HANDLED;
    }

    private Optional<String> problemWith(CharacterRequest request, Seat seat) {
        if (most() == 1) {
            return Optional.of("This game has no character selection.");
        }
        boolean creates = !request.create().isEmpty();
        if (creates && Names.problem(request.create()).isPresent()) {
            return Names.problem(request.create());
        } else if (creates
                && seat.character(request.create())
                        .filter(figure -> figure.stored)
                        .isPresent()) {
            return Optional.of("You already have a character of that name.");
        } else if (creates
                && seat.characters.stream().filter(figure -> figure.stored).count() >= most()) {
            return Optional.of("You can have at most " + most() + " characters.");
        }
        boolean found = request.choose().isEmpty()
                || (Names.problem(request.choose()).isEmpty()
                        && (Names.key(request.choose()).equals(Names.key(request.create()))
                                || seat.character(request.choose())
                                        .filter(figure -> figure.stored || !creates)
                                        .isPresent()));
        return found ? Optional.empty() : Optional.of("You have no character of that name.");
    }

    private void play(Seat seat, Figure character, boolean rejoined, World world) {
        Object data;
        try {
            data = saver.dataOf(character);
        } catch (Refused changedByAReload) {
            seats.disconnect(
                    seat.session, Codes.KICKED, changedByAReload.reply().reason());
            return;
        }
        seat.chosen = character;
        seats.reissue(seat, seat.ticket.choosing(character.name));
        world.join(
                new Arrival(
                        seat.session,
                        seat.ticket.name(),
                        character.name,
                        rejoined,
                        seat.ticket.client().sync(),
                        seat.ticket.client().viewParts()),
                data);
    }

    private int most() {
        return stage.rules().characters();
    }

    Standing standing(Seat seat, World world) {
        String room = world.game()
                .player(seat.session)
                .flatMap(Player::room)
                .map(Room::id)
                .orElse("");
        ClientKind client = seat.ticket.client();
        return new Standing(
                seat.ticket.registered(),
                most() == 1 ? "" : seat.ticket.character(),
                room,
                client.build(),
                client.differsFrom(stage.rules()::messageHash));
    }
}
