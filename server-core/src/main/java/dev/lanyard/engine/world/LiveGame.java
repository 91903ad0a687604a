package dev.lanyard.engine.world;

import dev.lanyard.api.Audience;
import dev.lanyard.api.Game;
import dev.lanyard.api.GameState;
import dev.lanyard.api.Log;
import dev.lanyard.api.Pending;
import dev.lanyard.api.Player;
import dev.lanyard.api.Room;
import dev.lanyard.api.Table;
import dev.lanyard.engine.definition.Instances;
import dev.lanyard.wire.Names;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A world as its controllers see it. */
final class LiveGame extends Scope implements Game {
    final States states = new States(GameState.class);

    LiveGame(World world) {
        super(world);
    }

    @Override
    public long now() {
        return world.now;
    }

    @Override
    public Instant date() {
        return Instant.ofEpochMilli(world.date);
    }

    @Override
    public RandomGenerator random() {
        return world.random;
    }

    @Override
    public Log log() {
        return new GameLog(world.host);
    }

    @Override
    public <S> S state(Class<S> type) {
        return states.get(type);
    }

    @Override
    public Audience everyone() {
        return message -> world.host.sendToEveryone(message.getClass(), world.encode(message));
    }

    @Override
    public Audience to(Collection<? extends Player> players) {
        long[] ids = players.stream().mapToLong(Player::id).distinct().toArray();
        return message -> world.send(ids, message);
    }

    @Override
    public List<Player> players() {
        return List.copyOf(world.players.values());
    }

    @Override
    public Optional<Player> player(long id) {
        return Optional.ofNullable(world.players.get(id));
    }

    @Override
    public Optional<Player> player(String name) {
        return Optional.ofNullable(world.playersByName.get(Names.key(name)));
    }

    @Override
    public <S> Room<S> openRoom(S state) {
        return open(state, Map.of());
    }

    <S> LiveRoom<S> open(S state, Map<String, String> properties) {
        world.checkRunning();
        LiveRoom.typeOf(state.getClass());
        world.states.check(state.getClass());
        RoomProperties.check(properties);
        LiveRoom<S> room = new LiveRoom<>(world, state.getClass().getSimpleName() + "-" + ++world.lastRoom, state);
        room.properties.putAll(properties);
        room.startTicking();
        world.closeIfEmpty(room);
        return room;
    }

    @Override
    public <S> Room<S> roomWithSpace(Class<S> type, Map<String, String> properties) {
        return ofType(type, Stream.ofNullable(findSpace(type, properties)))
                .findFirst()
                .orElseGet(() -> open(Instances.create(type), properties));
    }

    @Nullable
    LiveRoom<?> findSpace(Class<?> type, Map<String, String> properties) {
        return world.rooms.values().stream()
                .filter(room -> !room.isFull() && !room.locked && room.code.isEmpty() && room.matches(type, properties))
                .findFirst()
                .orElse(null);
    }

    @Override
    public Optional<Room<?>> roomWithCode(String code) {
        return Optional.ofNullable(world.roomsByCode.get(RoomCodes.tidy(code)));
    }

    @Override
    public void move(Collection<? extends Player> players, Room<?> target) {
        LiveRoom<?> room = (LiveRoom<?>) target;
        List<LivePlayer> group = players.stream()
                .map(LivePlayer.class::cast)
                .filter(player -> player.room != room)
                .distinct()
                .toList();
        group.forEach(LivePlayer::checkPresent);
        room.checkOpen(group.size());
        group.forEach(player -> player.enter(room));
    }

    @Override
    public <R> Table<R> table(Class<R> type) {
        return world.tables.of(type);
    }

    @Override
    public void reply(Pending request, Object message) {
        LivePlayer sender = senderOf(request);
        if (sender != null) {
            sender.replyLate(request, message);
        }
    }

    @Override
    public void refuse(Pending request, int code, String reason) {
        world.checkRunning();
        LivePlayer.checkCode(code);
        LivePlayer sender = senderOf(request);
        if (sender != null) {
            sender.refuseLate(request, code, reason);
        }
    }

    /** Null if they have left, even if they are back under the same id. */
    private @Nullable LivePlayer senderOf(Pending request) {
        LivePlayer player = world.players.get(request.player());
        return player != null && player.login == request.login() ? player : null;
    }

    @Override
    public <S> List<Room<S>> rooms(Class<S> type) {
        return ofType(type, world.rooms.values().stream()).toList();
    }

    @Override
    public <S> Optional<Room<S>> room(Class<S> type, String id) {
        return ofType(type, Stream.ofNullable(world.rooms.get(id))).findFirst();
    }

    @SuppressWarnings("unchecked")
    private static <S> Stream<Room<S>> ofType(Class<S> type, Stream<LiveRoom<?>> rooms) {
        LiveRoom.typeOf(type);
        return rooms.filter(room -> room.state.getClass() == type).map(room -> (Room<S>) room);
    }

    @Override
    public boolean cancel(long timer) {
        world.checkRunning();
        return world.schedule.cancel(timer);
    }
}
