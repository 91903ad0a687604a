package dev.lanyard.game.login;

import dev.lanyard.admin.Standing;
import dev.lanyard.api.Player;
import dev.lanyard.api.Room;
import dev.lanyard.engine.protocol.CharacterRequest;
import dev.lanyard.engine.protocol.ClientKind;
import dev.lanyard.engine.world.Outcome;
import dev.lanyard.engine.world.PlayerInfo;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.accounts.LoginRefusedException;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.output.Outbox;
import dev.lanyard.game.saves.Saver;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSession.CharacterSlot;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Names;
import dev.lanyard.wire.Wire;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/** Lists, creates and chooses characters. To the world, a change of character is a leave and a join. */
public final class CharacterSelection {
    private final CurrentWorld currentWorld;
    private final GameSessions sessions;
    private final Saver saver;
    private final Outbox outbox;

    public CharacterSelection(CurrentWorld currentWorld, GameSessions sessions, Saver saver, Outbox outbox) {
        this.currentWorld = currentWorld;
        this.sessions = sessions;
        this.saver = saver;
        this.outbox = outbox;
    }

    /** Puts a new seat's player into the world, unless they have a choice to make first. */
    public void seat(GameSession seat, boolean rejoined, World world) {
        Optional<CharacterSlot> known = seat.character(seat.ticket.character());
        if (known.isPresent() || seat.isTestPlayer() || most() == 1 || seat.characters.size() == 1) {
            play(seat, known.orElse(seat.characters.get(0)), rejoined, world);
        } else {
            sessions.reissue(seat, seat.ticket);
        }
    }

    public Outcome handle(long session, CharacterRequest request, World world) {
        GameSession seat = sessions.get(session);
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
        CharacterSlot next = seat.chosen;
        if (!request.create().isEmpty()) {
            CharacterSlot created =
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

    private Optional<String> problemWith(CharacterRequest request, GameSession seat) {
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

    private void play(GameSession seat, CharacterSlot character, boolean rejoined, World world) {
        Object data;
        try {
            data = saver.dataOf(character);
        } catch (LoginRefusedException changedByAReload) {
            sessions.disconnect(
                    seat.session, Codes.KICKED, changedByAReload.reply().reason());
            return;
        }
        seat.chosen = character;
        sessions.reissue(seat, seat.ticket.choosing(character.name));
        world.join(
                new PlayerInfo(
                        seat.session,
                        seat.ticket.name(),
                        character.name,
                        rejoined,
                        seat.ticket.client().sync(),
                        seat.ticket.client().viewParts()),
                data);
    }

    private int most() {
        return currentWorld.definition().characters();
    }

    /** By session. */
    public Map<Long, Standing> standings() {
        return sessions.all().stream()
                .collect(Collectors.toMap(seat -> seat.session, seat -> standing(seat, currentWorld.world())));
    }

    private Standing standing(GameSession seat, World world) {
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
                client.differsFrom(currentWorld.definition()::messageHash));
    }
}
