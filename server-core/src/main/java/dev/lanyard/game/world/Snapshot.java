package dev.lanyard.game.world;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.codec.StateCodec;
import dev.lanyard.game.rules.Rules;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/**
 * All of a world's state between two events. A world restored from it goes on exactly as the original does.
 *
 * @param state the game's state objects, by class name
 */
public record Snapshot(
        long now,
        long random,
        long lastId,
        long lastRoom,
        Map<String, JsonNode> state,
        List<PlayerEntry> players,
        List<RoomEntry> rooms,
        List<TimerEntry> timers,
        List<TaskEntry> tasks) {

    record PlayerEntry(Arrival who, boolean connected, Map<String, JsonNode> state) {}

    record RoomEntry(String id, String type, List<Long> players, JsonNode state) {}

    /** With neither a player nor a room, the owner is the game. */
    record OwnerEntry(@Nullable Long player, @Nullable String room) {}

    /** With no type, it is a room's tick. */
    record TimerEntry(
            long id,
            long due,
            long interval,
            OwnerEntry owner,
            @Nullable String type,
            @Nullable JsonNode event) {}

    record TaskEntry(long number, OwnerEntry owner) {}

    /**
     * Writes a world down.
     *
     * @throws IllegalArgumentException if some of its state is not plain data
     */
    public static Snapshot of(World world) {
        StateCodec codec = world.states;
        return new Snapshot(
                world.now,
                world.random.state,
                world.lastId,
                world.lastRoom,
                write(world.game.states, codec),
                world.players.values().stream()
                        .map(player -> new PlayerEntry(player.arrival, player.connected, write(player.states, codec)))
                        .toList(),
                world.rooms.values().stream()
                        .map(room -> new RoomEntry(
                                room.id(),
                                room.state().getClass().getName(),
                                Arrays.stream(room.ids()).boxed().toList(),
                                codec.write(room.state())))
                        .toList(),
                world.schedule.timers.stream().map(timer -> write(timer, codec)).toList(),
                world.schedule.tasks.entrySet().stream()
                        .map(task -> new TaskEntry(task.getKey(), write(task.getValue())))
                        .toList());
    }

    public List<Arrival> arrivals() {
        return players.stream().map(PlayerEntry::who).toList();
    }

    public World restore(Rules rules, StateCodec codec, Host host) {
        return restore(rules, codec, host, (tree, name) -> codec.read(tree, rules.typeNamed(name)));
    }

    /** Restores into changed classes: an added field has its initial value, and a removed one is left out. */
    public World carryOver(Rules rules, StateCodec codec, Host host) {
        return restore(rules, codec, host, (tree, name) -> codec.readChanged(tree, rules.typeNamed(name)));
    }

    private World restore(Rules rules, StateCodec codec, Host host, BiFunction<JsonNode, String, Object> reader) {
        World world = new World(rules, codec, host, random);
        world.now = now;
        world.lastId = lastId;
        world.lastRoom = lastRoom;
        read(state, world.game.states, reader);
        for (PlayerEntry entry : players) {
            LivePlayer player = world.add(entry.who());
            player.connected = entry.connected();
            read(entry.state(), player.states, reader);
        }
        for (RoomEntry entry : rooms) {
            LiveRoom<?> room = new LiveRoom<>(world, entry.id(), reader.apply(entry.state(), entry.type()));
            world.rooms.put(entry.id(), room);
            entry.players().forEach(id -> room.add(requireNonNull(world.players.get(id))));
        }
        Set<LiveRoom<?>> notTicking = new LinkedHashSet<>(world.rooms.values());
        for (TimerEntry entry : timers) {
            Scope owner = find(entry.owner(), world);
            Record event =
                    entry.type() == null ? null : (Record) reader.apply(requireNonNull(entry.event()), entry.type());
            // A room whose tick rate has changed starts ticking afresh.
            if (event != null
                    || (owner instanceof LiveRoom<?> room
                            && room.type.tickMillis() == entry.interval()
                            && notTicking.remove(room))) {
                world.schedule.add(new Schedule.Timer(entry.id(), entry.due(), entry.interval(), owner, event));
            }
        }
        notTicking.forEach(LiveRoom::startTicking);
        tasks.forEach(task -> world.schedule.addTask(task.number(), find(task.owner(), world)));
        return world;
    }

    private static Map<String, JsonNode> write(States states, StateCodec codec) {
        Map<String, JsonNode> trees = new LinkedHashMap<>();
        states.instances.forEach((type, instance) -> trees.put(type.getName(), codec.write(instance)));
        return trees;
    }

    private static TimerEntry write(Schedule.Timer timer, StateCodec codec) {
        Record event = timer.event();
        return new TimerEntry(
                timer.id(),
                timer.due(),
                timer.interval(),
                write(timer.owner()),
                event == null ? null : event.getClass().getName(),
                event == null ? null : codec.write(event));
    }

    private static OwnerEntry write(Scope owner) {
        return new OwnerEntry(
                owner instanceof LivePlayer player ? player.id() : null,
                owner instanceof LiveRoom<?> room ? room.id() : null);
    }

    private static void read(Map<String, JsonNode> trees, States states, BiFunction<JsonNode, String, Object> reader) {
        trees.forEach((name, tree) -> {
            Object instance = reader.apply(tree, name);
            states.instances.put(instance.getClass(), instance);
        });
    }

    private static Scope find(OwnerEntry owner, World world) {
        return requireNonNull(
                owner.player() != null
                        ? world.players.get(owner.player())
                        : owner.room() != null ? world.rooms.get(owner.room()) : world.game);
    }
}
