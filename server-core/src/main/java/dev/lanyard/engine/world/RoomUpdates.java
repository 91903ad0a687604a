package dev.lanyard.engine.world;

import dev.lanyard.engine.codec.FrameworkMessages.RoomList;
import dev.lanyard.engine.codec.FrameworkMessages.RoomStatus;
import dev.lanyard.engine.protocol.Frame;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Tells clients what has become of their own room, and of the rooms that they list. */
final class RoomUpdates {
    /** With the longest properties, this many rooms stay under the size of a message. */
    private static final int ROOMS_PER_MESSAGE = 50;

    private final World world;
    private final SyncOutput output;
    private final Set<LiveRoom<?>> changed = new LinkedHashSet<>();
    private final Set<LivePlayer> needList = new LinkedHashSet<>();

    RoomUpdates(World world, SyncOutput output) {
        this.output = output;
        this.world = world;
    }

    void changed(LiveRoom<?> room) {
        changed.add(room);
    }

    void listAfresh(LivePlayer player) {
        needList.add(player);
    }

    boolean isDue() {
        return !changed.isEmpty() || !needList.isEmpty();
    }

    boolean concerns(LivePlayer player) {
        return changed.contains(player.room);
    }

    /** Tells a player who has a new room or none, unless they are about to hear with the rest of that room. */
    void moved(LivePlayer player) {
        if (!concerns(player)) {
            tell(List.of(player), new RoomStatus(player.room == null ? null : player.room.info()));
        }
    }

    void sync() {
        Map<String, List<LiveRoom<?>>> byType = new LinkedHashMap<>();
        for (LiveRoom<?> room : changed) {
            tell(room.viewers(), new RoomStatus(room.info()));
            if (room.listed || room.isPublic()) {
                byType.computeIfAbsent(room.typeName(), name -> new ArrayList<>())
                        .add(room);
            }
            room.listed = room.isPublic();
        }
        changed.clear();
        byType.forEach((type, rooms) -> {
            List<LivePlayer> watchers = world.players.values().stream()
                    .filter(player -> type.equals(player.listing) && player.connected && !needList.contains(player))
                    .toList();
            if (!watchers.isEmpty()) {
                tellList(watchers, encodeList(rooms, false));
            }
        });
        Map<String, List<Frame>> wholeLists = new HashMap<>();
        for (LivePlayer player : needList) {
            if (player.listing != null && player.connected && !player.gone) {
                tellList(List.of(player), wholeLists.computeIfAbsent(player.listing, this::encodeWholeList));
            }
        }
        needList.clear();
    }

    private List<Frame> encodeWholeList(String type) {
        return encodeList(
                world.rooms.values().stream()
                        .filter(room -> room.isPublic() && room.typeName().equals(type))
                        .toList(),
                true);
    }

    private List<Frame> encodeList(List<LiveRoom<?>> rooms, boolean whole) {
        List<Frame> frames = new ArrayList<>();
        for (int from = 0; from == 0 || from < rooms.size(); from += ROOMS_PER_MESSAGE) {
            List<LiveRoom<?>> part = rooms.subList(from, Math.min(rooms.size(), from + ROOMS_PER_MESSAGE));
            frames.add(world.definition
                    .codec()
                    .encode(new RoomList(
                            whole && from == 0,
                            part.stream()
                                    .filter(LiveRoom::isPublic)
                                    .map(LiveRoom::info)
                                    .toList(),
                            part.stream()
                                    .filter(room -> !room.isPublic())
                                    .map(LiveRoom::id)
                                    .toList())));
        }
        return frames;
    }

    private void tellList(List<LivePlayer> players, List<Frame> frames) {
        frames.forEach(frame -> output.send(players, RoomList.class, frame));
    }

    private void tell(List<LivePlayer> players, Record message) {
        if (!players.isEmpty()) {
            output.send(players, message.getClass(), world.definition.codec().encode(message));
        }
    }
}
