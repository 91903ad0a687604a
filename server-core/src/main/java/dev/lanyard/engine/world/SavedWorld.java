package dev.lanyard.engine.world;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.state.Documents;
import dev.lanyard.engine.state.Json;
import dev.lanyard.engine.state.Purpose;
import dev.lanyard.engine.state.Written;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * What of a world outlasts a stop, in parts that are stored one by one. The keys are a released format:
 *
 * <ul>
 *   <li>{@code Game/Scores}, {@code Rooms/Farm-1/Farm} and {@code Rooms/Farm-1/Timers/17} are the game's own objects;
 *   <li>{@code Rooms/Farm-1} is the rest of that room;
 *   <li>{@code Time}, {@code Ids}, {@code Ids/0} and {@code Classes} are what Lanyard needs to go on.
 * </ul>
 */
public final class SavedWorld {
    /** The key of the one part that changes by itself. */
    public static final String TIME = "Time";

    static final String IDS = "Ids";
    static final String CLASSES = "Classes";
    static final String GAME = "Game/";
    static final String ROOMS = "Rooms/";

    /** {@code shape} is null unless the data is an object of the game's. */
    public record Part(String key, Json data, @Nullable String shape) {}

    record TimePart(long now) {}

    record IdsPart(long lastId, long lastRoom) {}

    record RoomPart(
            @JsonSetter(nulls = Nulls.AS_EMPTY) String code,
            boolean locked,
            @JsonSetter(nulls = Nulls.AS_EMPTY) Map<String, String> properties,
            @JsonSetter(nulls = Nulls.AS_EMPTY) List<TimerEntry> timers) {}

    record TimerEntry(long id, long due, long interval) {}

    private SavedWorld() {}

    /**
     * All parts, between two events; none for a game without a saved world. What has not changed gives the same text.
     *
     * @param notes hears what could not be written as it is. The rest is saved all the same.
     * @throws IllegalArgumentException if some of it is past the limits of state
     */
    public static List<Part> write(World world, Consumer<Written> notes) {
        if (!world.definition.hasSavedWorld()) {
            return List.of();
        }
        List<Part> parts = new ArrayList<>();
        parts.add(own(TIME, new TimePart(world.now)));
        parts.add(own(IDS, new IdsPart(world.lastId, world.lastRoom)));
        parts.add(own(CLASSES, SavedWorldEdit.Classes.of(world.definition)));
        List<Json> pages = world.permanentIds.pages();
        for (int page = 0; page < pages.size(); page++) {
            parts.add(new Part(IDS + "/" + page, pages.get(page), null));
        }
        BiConsumer<String, Object> add = (key, value) -> {
            Written written = world.states.write(List.of(new Written.Root(key, value, true)), Purpose.SAVE);
            notes.accept(written);
            parts.add(new Part(
                    key, written.value(), world.states.shapeOf(value.getClass()).text()));
        };
        world.game.states.instances.forEach((type, state) -> {
            if (GameDefinition.isOfSavedWorld(type)) {
                add.accept(GAME + type.getSimpleName(), state);
            }
        });
        for (LiveRoom<?> room : world.rooms.values()) {
            if (room.isSaved()) {
                List<TimerEntry> timers = new ArrayList<>();
                add.accept(ROOMS + room.id() + "/" + room.typeName(), room.state);
                for (Schedule.Timer timer : world.schedule.timersOf(room)) {
                    // A tick starts afresh, so that it does not change the part by itself.
                    if (timer.event() != null) {
                        timers.add(new TimerEntry(timer.id(), timer.due(), timer.interval()));
                        add.accept(keyOfTimer(room.id(), timer.id()), timer.event());
                    }
                }
                parts.add(own(ROOMS + room.id(), new RoomPart(room.code, room.locked, room.properties, timers)));
            }
        }
        return parts;
    }

    static String keyOfTimer(String room, long id) {
        return ROOMS + room + "/Timers/" + id;
    }

    private static Part own(String key, Record document) {
        return new Part(key, Documents.toJson(document), null);
    }
}
