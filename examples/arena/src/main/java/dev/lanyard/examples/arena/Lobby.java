package dev.lanyard.examples.arena;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.Handle;
import dev.lanyard.api.OnEnter;
import dev.lanyard.api.OnExit;
import dev.lanyard.api.Player;
import dev.lanyard.api.Room;
import dev.lanyard.examples.arena.Messages.Input;
import dev.lanyard.examples.arena.Messages.Join;
import dev.lanyard.examples.arena.Messages.Joined;
import dev.lanyard.examples.arena.Messages.Other;
import dev.lanyard.examples.arena.Messages.Presence;
import dev.lanyard.examples.arena.Messages.Welcome;
import java.util.List;

/** Gets players into matches and out of them. */
public final class Lobby implements Controller {
    private static final int MAP_ID = 0;
    private static final float SPAWN_REACH = 10;

    @Handle
    void join(Player player, Join request, Game game) {
        if (player.room().isPresent()) {
            player.refuse(Messages.ALREADY_IN_ROOM, "You are already in a room.");
            return;
        }
        Room<Match> room = game.roomWithSpace(Match.class);
        player.enter(room);
        player.send(new Joined(room.id()));
    }

    /** Inside a match, {@link Battle#input} gets this message instead. */
    @Handle
    void input(Player player, Input input) {
        player.refuse(Messages.NOT_IN_ROOM, "Join a room first.");
    }

    @OnEnter
    void entered(Player player, Room<Match> room, Game game) {
        Match match = room.state();
        List<Other> others = match.units.values().stream()
                .map(other -> new Other(
                        other.name,
                        other.x,
                        other.y,
                        other.rotation,
                        other.speedX,
                        other.speedY,
                        other.life,
                        Unit.MAX_LIFE))
                .toList();
        Unit unit = new Unit();
        unit.name = player.name();
        unit.x = game.random().nextFloat(-SPAWN_REACH, SPAWN_REACH);
        unit.y = game.random().nextFloat(-SPAWN_REACH, SPAWN_REACH);
        match.units.put(player.id(), unit);

        player.send(new Welcome(MAP_ID, match.runTime, unit.x, unit.y, unit.rotation, Unit.MAX_LIFE, others));
        room.except(player).send(presence(true, unit));
        game.log().info(player.name() + " entered " + room.id());
    }

    @OnExit
    void exited(Player player, Room<Match> room) {
        room.send(presence(false, room.state().unitOf(player)));
        room.state().units.remove(player.id());
    }

    private static Presence presence(boolean in, Unit unit) {
        return new Presence(in, unit.name, unit.x, unit.y, unit.rotation, unit.life, Unit.MAX_LIFE);
    }
}
