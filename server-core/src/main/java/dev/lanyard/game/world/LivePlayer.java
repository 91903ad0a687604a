package dev.lanyard.game.world;

import dev.lanyard.api.Player;
import dev.lanyard.api.PlayerState;
import dev.lanyard.api.Room;
import dev.lanyard.game.rules.Kind;
import dev.lanyard.wire.Codes;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A player in a running world. */
final class LivePlayer extends Scope implements Player {
    final States states = new States(PlayerState.class);

    @Nullable
    LiveRoom<?> room;

    /** Set once the player is on the way out, when they can no longer enter a room. */
    boolean leaving;

    /** Set once their data has been saved for the last time. */
    boolean departed;

    boolean connected = true;

    final Arrival arrival;

    private final long[] self;

    LivePlayer(World world, Arrival arrival) {
        super(world);
        this.arrival = arrival;
        self = new long[] {arrival.id()};
    }

    @Override
    LivePlayer eventPlayer() {
        return this;
    }

    @Override
    @Nullable
    LiveRoom<?> eventRoom() {
        return room;
    }

    @Override
    public long id() {
        return self[0];
    }

    @Override
    public String name() {
        return arrival.name();
    }

    @Override
    public String character() {
        return arrival.character();
    }

    @Override
    public boolean isConnected() {
        return connected;
    }

    @Override
    public boolean rejoined() {
        return arrival.rejoined();
    }

    @Override
    public <S> S state(Class<S> type) {
        return states.get(type);
    }

    @Override
    public Optional<Room<?>> room() {
        return Optional.ofNullable(room);
    }

    @Override
    public void enter(Room<?> target) {
        world.checkRunning();
        LiveRoom<?> next = (LiveRoom<?>) target;
        if (next == room) {
            return;
        }
        if (leaving) {
            throw new IllegalStateException(this + " has left the game.");
        }
        next.checkOpen();
        exitRoom();
        // The exit's handlers may have filled the room, or moved the player somewhere themselves.
        next.checkOpen();
        exitRoom();
        next.add(this);
        world.notify(Kind.ENTER, this, next);
    }

    @Override
    public void exitRoom() {
        world.checkRunning();
        LiveRoom<?> last = room;
        if (last != null) {
            last.remove(this);
            world.notify(Kind.EXIT, this, last);
        }
    }

    @Override
    public void send(Object message) {
        world.send(self, message);
    }

    @Override
    public void refuse(int code, String reason) {
        world.checkRunning();
        if (code < Codes.FIRST_GAME_CODE || code > Codes.LAST_GAME_CODE) {
            throw new IllegalArgumentException("A game's codes run from 2000 to 8999; " + code + " is not one.");
        }
        RequestRun request = world.request;
        if (request == null || request.sender != this || request.refused) {
            throw new IllegalStateException(this + " has no request to refuse here.");
        }
        request.refuse(code, reason);
    }

    @Override
    public void kick(String reason) {
        world.checkRunning();
        world.kick(this, RequestRun.shorten(reason));
        if (world.request != null && world.request.sender == this) {
            world.request.senderKicked = true;
        }
    }

    @Override
    public String toString() {
        return name();
    }
}
