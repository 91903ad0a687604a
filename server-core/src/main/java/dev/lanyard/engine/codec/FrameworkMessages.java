package dev.lanyard.engine.codec;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.lanyard.api.RoomInfo;
import dev.lanyard.api.RoomRequest;
import dev.lanyard.wire.Wire;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The framework's messages that pass through the world. The codecs carry them like a game's own. */
public final class FrameworkMessages {
    private static final Map<Class<?>, Integer> IDS = Map.of(
            RoomRequest.class,
            Wire.ROOMS,
            RoomsDone.class,
            Wire.ROOMS,
            RoomStatus.class,
            Wire.ROOM_STATUS,
            RoomList.class,
            Wire.ROOM_LIST,
            ViewUpdate.class,
            Wire.VIEW,
            GameTime.class,
            Wire.GAME_TIME,
            Answer.class,
            Wire.FIRST_CALL);

    private FrameworkMessages() {}

    /** The reply to a {@link RoomRequest} that was not a call. */
    public record RoomsDone() {}

    /** A player's own room; null outside one. */
    public record RoomStatus(
            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            RoomInfo room) {}

    /** Rooms that are new or have changed, and the ids of those that are gone; if {@code whole}, a fresh list. */
    public record RoomList(boolean whole, List<RoomInfo> rooms, List<String> gone) {}

    /** Only names the frames that a view codec writes. */
    public record ViewUpdate() {}

    /** A reading of the game's clock, in two parts so that a client needs no 64-bit numbers. */
    public record GameTime(int seconds, int millis) {}

    /** Ends a call; {@code reply} says whether the next frame is its reply. */
    public record Answer(boolean reply) {}

    public static Set<Class<?>> types() {
        return IDS.keySet();
    }

    static @Nullable Integer idOf(Class<?> type) {
        return IDS.get(type);
    }
}
