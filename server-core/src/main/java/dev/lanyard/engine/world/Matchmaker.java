package dev.lanyard.engine.world;

import dev.lanyard.api.RoomRequest;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.GameException;
import dev.lanyard.engine.definition.Handler;
import dev.lanyard.engine.definition.HandlerKind;
import dev.lanyard.engine.definition.Instances;
import dev.lanyard.wire.Codes;
import java.util.Optional;

/** Handles one {@link RoomRequest}. */
final class Matchmaker {
    /** At this many a minute, finding one of a hundred private rooms by guessing takes weeks. */
    private static final int MAX_WRONG_GUESSES = 10;

    private static final long GUESS_WINDOW_MILLIS = 60_000;

    private final World world;
    private final RequestRun run;
    private final LivePlayer player;
    private final RoomRequest request;

    Matchmaker(World world, RequestRun run, RoomRequest request) {
        this.world = world;
        this.run = run;
        this.request = request;
        player = run.sender;
    }

    Outcome handle() {
        if (world.definition.matchmakingTypes().isEmpty()) {
            return refuse(Codes.NO_SUCH_ROOM, "This game has no room type with matchmaking = true.");
        }
        Outcome outcome = switch (request.action()) {
            case JOIN -> join();
            case LEAVE -> {
                player.exitRoom();
                yield Outcome.HANDLED;
            }
            case STOP_LISTING -> {
                player.listing = null;
                yield Outcome.HANDLED;
            }
            default -> byType();
        };
        if (outcome == Outcome.HANDLED) {
            // Before the answer, so that a client has its room and views when its call returns.
            world.sync.run();
        }
        return outcome;
    }

    private Outcome byType() {
        Class<?> type = world.definition.matchmakingTypes().get(request.type());
        if (type == null) {
            return refuse(
                    Codes.NO_SUCH_ROOM,
                    "There is no such room type. Choose from "
                            + String.join(
                                    ", ", world.definition.matchmakingTypes().keySet()) + ".");
        }
        if (request.action() == RoomRequest.Action.LIST) {
            player.listing = request.type();
            world.sync.listAfresh(player);
            return Outcome.HANDLED;
        }
        Optional<String> problem = RoomProperties.problem(request.properties());
        if (problem.isPresent()) {
            return refuse(Codes.ROOM_CLOSED, problem.get());
        }
        if (request.action() == RoomRequest.Action.JOIN_OR_CREATE) {
            LiveRoom<?> own = player.room;
            if (own != null && own.isPublic() && own.matches(type, request.properties())) {
                return Outcome.HANDLED;
            }
            LiveRoom<?> found = world.game.findSpace(type, request.properties());
            if (found != null) {
                return admit(found);
            }
        }
        return create(type);
    }

    private Outcome create(Class<?> type) {
        // Nothing would ever close such a room, so a client could fill the server with them.
        if (GameDefinition.staysOpen(type)) {
            return refuse(
                    Codes.ROOM_CLOSED, "No such room has space, and only the game opens a " + request.type() + ".");
        }
        LiveRoom<?> room;
        try {
            room = world.game.open(Instances.create(type), request.properties());
        } catch (GameException | IllegalArgumentException e) {
            world.host.failed("Opening a " + request.type(), e);
            refuse(Codes.HANDLER_FAILED, "The room could not be opened. The server's log says why.");
            return Outcome.FAILED;
        }
        if (request.action() == RoomRequest.Action.CREATE_PRIVATE) {
            room.makePrivate();
        }
        return admit(room);
    }

    private Outcome join() {
        LiveRoom<?> room = world.rooms.get(request.room());
        if (room == null || !room.isPublic()) {
            if (world.now - player.guessedAt >= GUESS_WINDOW_MILLIS) {
                player.wrongGuesses = 0;
            }
            if (player.wrongGuesses >= MAX_WRONG_GUESSES) {
                return refuse(Codes.BUSY, "Too many wrong room codes. Try again in a minute.");
            }
            room = world.roomsByCode.get(RoomCodes.tidy(request.room()));
        }
        if (room == null || !room.type.matchmaking()) {
            player.guessedAt = player.wrongGuesses++ == 0 ? world.now : player.guessedAt;
            return refuse(Codes.NO_SUCH_ROOM, "No room has that id or code.");
        }
        return room == player.room
                ? Outcome.HANDLED
                : room.isLocked() ? refuse(Codes.ROOM_CLOSED, "That room is locked.") : admit(room);
    }

    private Outcome admit(LiveRoom<?> room) {
        if (room.isFull()) {
            return refuse(Codes.ROOM_CLOSED, "That room is full.");
        }
        for (Handler handler : world.definition.of(HandlerKind.ADMIT)) {
            Outcome outcome = handler.serves(World.typeOf(room)) ? run.ask(handler, room) : Outcome.HANDLED;
            if (outcome != Outcome.HANDLED) {
                return outcome;
            }
        }
        try {
            player.enter(room);
            return run.refused ? Outcome.REFUSED : Outcome.HANDLED;
        } catch (IllegalStateException filledOrClosedByTheGameMeanwhile) {
            return refuse(Codes.ROOM_CLOSED, String.valueOf(filledOrClosedByTheGameMeanwhile.getMessage()));
        }
    }

    private Outcome refuse(int code, String reason) {
        run.refuse(code, reason);
        return Outcome.REFUSED;
    }
}
