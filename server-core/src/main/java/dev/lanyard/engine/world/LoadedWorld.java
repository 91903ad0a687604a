package dev.lanyard.engine.world;

import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.state.Documents;
import dev.lanyard.engine.state.Json;
import dev.lanyard.engine.state.Loaded;
import dev.lanyard.engine.state.Loss;
import dev.lanyard.engine.state.Shape;
import dev.lanyard.engine.tables.Tables;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A {@link SavedWorld} that has been read into today's classes, with what it would lack. */
public final class LoadedWorld {
    private static final Pattern ROOM_STATE = Pattern.compile(SavedWorld.ROOMS + "([^/]+-(\\d{1,18}))/[^/]+");

    private record LoadedRoom(
            String id, Object state, SavedWorld.RoomPart rest, Map<SavedWorld.TimerEntry, Record> timers) {}

    private final GameDefinition definition;
    private final Map<String, SavedWorld.Part> parts = new TreeMap<>();
    private final Map<String, Shape> shapes = new HashMap<>();
    private final SavedWorldEdit edit;
    private final long now;
    private final SavedWorld.IdsPart ids;
    private final List<PermanentIds.Entry> permanentIds = new ArrayList<>();
    private final List<Object> states = new ArrayList<>();

    /** By the numbers in their ids, which is oldest first. */
    private final SortedMap<Long, LoadedRoom> rooms = new TreeMap<>();

    /** Throws {@link IllegalArgumentException}, naming the part, if one is damaged. */
    public LoadedWorld(List<SavedWorld.Part> stored, GameDefinition definition) {
        this.definition = definition;
        stored.forEach(part -> parts.put(part.key(), part));
        edit = new SavedWorldEdit(own(SavedWorld.CLASSES, SavedWorldEdit.Classes.class), definition);
        now = own(SavedWorld.TIME, SavedWorld.TimePart.class).now();
        ids = own(SavedWorld.IDS, SavedWorld.IdsPart.class);
        for (String key : parts.keySet()) {
            Matcher room = ROOM_STATE.matcher(key);
            if (key.startsWith(SavedWorld.IDS + "/")) {
                permanentIds.addAll(List.of(own(key, PermanentIds.Entry[].class)));
            } else if (key.startsWith(SavedWorld.GAME)) {
                read(Snapshot.Owner.GAME, key).ifPresent(states::add);
            } else if (room.matches()) {
                read(Snapshot.Owner.ROOM, key)
                        .ifPresent(state -> rooms.put(Long.valueOf(room.group(2)), room(room.group(1), state)));
            }
        }
        permanentIds.sort(Comparator.comparingLong(PermanentIds.Entry::id));
    }

    private LoadedRoom room(String id, Object state) {
        SavedWorld.RoomPart rest = own(SavedWorld.ROOMS + id, SavedWorld.RoomPart.class);
        Map<SavedWorld.TimerEntry, Record> timers = new LinkedHashMap<>();
        for (SavedWorld.TimerEntry timer : rest.timers()) {
            read(Snapshot.Owner.TIMER, SavedWorld.keyOfTimer(id, timer.id()))
                    .ifPresent(event -> timers.put(timer, (Record) event));
        }
        return new LoadedRoom(id, state, rest, timers);
    }

    /** One of Lanyard's own parts. If there is none, its values are zero. */
    private <T> T own(String key, Class<T> type) {
        SavedWorld.Part part = parts.get(key);
        try {
            return Documents.fromJson(part == null ? new Json("{}") : part.data(), type);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(key + " is damaged.", e);
        }
    }

    /** One of the game's objects; empty if it has been deleted, or is given up or lost. */
    private Optional<Object> read(Snapshot.Owner owner, String key) {
        SavedWorld.Part part = parts.get(key);
        if (part == null) {
            return Optional.empty();
        } else if (part.shape() == null) {
            throw new IllegalArgumentException(key + " is damaged: it has no shape.");
        }
        Shape shape = shapes.computeIfAbsent(part.shape(), Shape::parse);
        Class<?> type = edit.follow(owner, shape.className(), key);
        if (type == null) {
            return Optional.empty();
        }
        Loaded loaded = definition.states().load(List.of(new Loaded.Root(key, part.data(), type, shape, true)));
        edit.losses.addAll(loaded.losses());
        edit.migrated |= loaded.migrated();
        return Optional.ofNullable(loaded.values().get(0));
    }

    public List<Loss> losses() {
        return Loss.merge(edit.losses.stream());
    }

    /** Whether a value followed a rename, or was dropped by name. */
    public boolean migrated() {
        return edit.migrated;
    }

    /** The world for a fresh start, before its start handlers. Call it once. */
    public World open(Tables tables, Host host, long seed) {
        World world = new World(definition, tables, host, seed);
        if (!definition.hasSavedWorld()) {
            return world;
        }
        world.now = now;
        // The counters are a part like any other, which someone may have deleted.
        world.lastId = rooms.values().stream()
                .flatMap(room -> room.timers().keySet().stream())
                .mapToLong(SavedWorld.TimerEntry::id)
                .reduce(ids.lastId(), Math::max);
        world.lastRoom = Math.max(ids.lastRoom(), rooms.isEmpty() ? 0 : rooms.lastKey());
        permanentIds.forEach(world.permanentIds::add);
        states.forEach(state -> world.game.states.instances.put(state.getClass(), state));
        for (LoadedRoom loaded : rooms.values()) {
            LiveRoom<?> room = new LiveRoom<>(world, loaded.id(), loaded.state());
            room.properties.putAll(loaded.rest().properties());
            room.locked = loaded.rest().locked();
            room.setCode(loaded.rest().code());
            loaded.timers()
                    .forEach((timer, event) -> world.schedule.add(
                            new Schedule.Timer(timer.id(), timer.due(), timer.interval(), room, event)));
            room.startTicking();
        }
        return world;
    }
}
