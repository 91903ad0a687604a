package dev.lanyard.game.world;

import dev.lanyard.api.Audience;
import dev.lanyard.api.Player;
import dev.lanyard.api.Room;
import dev.lanyard.api.RoomType;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A room in a running world. */
final class LiveRoom<S> extends Scope implements Room<S> {
    final RoomType type;

    private final String id;
    private final S state;
    private final Set<LivePlayer> members = new LinkedHashSet<>();

    // Made when first needed after a change: a room is sent to far more often than it is entered.
    private @Nullable List<Player> players;
    private long @Nullable [] ids;

    LiveRoom(World world, String id, S state) {
        super(world);
        this.id = id;
        this.state = state;
        type = typeOf(state.getClass());
    }

    static RoomType typeOf(Class<?> state) {
        RoomType type = state.getAnnotation(RoomType.class);
        if (type == null) {
            throw new IllegalArgumentException(state.getSimpleName() + " is not a @RoomType class.");
        }
        return type;
    }

    @Override
    LiveRoom<?> eventRoom() {
        return this;
    }

    void startTicking() {
        int interval = type.tickMillis();
        if (interval > 0) {
            world.schedule.add(new Schedule.Timer(++world.lastId, world.now + interval, interval, this, null));
        }
    }

    void checkOpen() {
        if (gone || isFull()) {
            throw new IllegalStateException("Room " + id + " is " + (gone ? "closed." : "full."));
        }
    }

    void add(LivePlayer player) {
        members.add(player);
        player.room = this;
        changed();
    }

    void remove(LivePlayer player) {
        members.remove(player);
        player.room = null;
        changed();
        world.closeIfEmpty(this);
    }

    private void changed() {
        players = null;
        ids = null;
    }

    boolean isEmpty() {
        return members.isEmpty();
    }

    @Override
    public String id() {
        return id;
    }

    @Override
    public S state() {
        return state;
    }

    @Override
    public List<Player> players() {
        if (players == null) {
            players = List.copyOf(members);
        }
        return players;
    }

    @Override
    public boolean isFull() {
        return members.size() >= type.capacity();
    }

    @Override
    public void send(Object message) {
        world.send(ids(), message);
    }

    @Override
    public Audience except(Player player) {
        return message -> world.send(
                Arrays.stream(ids()).filter(member -> member != player.id()).toArray(), message);
    }

    long[] ids() {
        if (ids == null) {
            ids = members.stream().mapToLong(LivePlayer::id).toArray();
        }
        return ids;
    }

    @Override
    public void close() {
        world.checkRunning();
        if (!gone) {
            end();
            world.rooms.remove(id);
            List.copyOf(members).stream().filter(members::contains).forEach(LivePlayer::exitRoom);
        }
    }

    @Override
    public String toString() {
        return id;
    }
}
