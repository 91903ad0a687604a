package dev.lanyard.api;

import java.util.Map;

/**
 * A client's request to list, create, join or leave a room. Lanyard handles it, after the game's {@link Filter} methods.
 * Bots and tests send it like any message.
 *
 * @param type the simple name of a {@link RoomType} class
 * @param room a public room's id, or a private room's code
 */
public record RoomRequest(Action action, String type, String room, Map<String, String> properties) {
    /** What is asked for. */
    public enum Action {
        JOIN_OR_CREATE,
        CREATE,
        CREATE_PRIVATE,
        JOIN,
        LEAVE,
        LIST,
        STOP_LISTING
    }

    /** The oldest open, public room that has these properties, or else a new one with them. */
    public static RoomRequest joinOrCreate(Class<?> type, Map<String, String> properties) {
        return new RoomRequest(Action.JOIN_OR_CREATE, type.getSimpleName(), "", properties);
    }

    public static RoomRequest create(Class<?> type, Map<String, String> properties) {
        return new RoomRequest(Action.CREATE, type.getSimpleName(), "", properties);
    }

    public static RoomRequest createPrivate(Class<?> type, Map<String, String> properties) {
        return new RoomRequest(Action.CREATE_PRIVATE, type.getSimpleName(), "", properties);
    }

    public static RoomRequest join(String idOrCode) {
        return new RoomRequest(Action.JOIN, "", idOrCode, Map.of());
    }

    public static RoomRequest leave() {
        return new RoomRequest(Action.LEAVE, "", "", Map.of());
    }

    /** Starts the live list of this type's public rooms. */
    public static RoomRequest list(Class<?> type) {
        return new RoomRequest(Action.LIST, type.getSimpleName(), "", Map.of());
    }

    public static RoomRequest stopListing() {
        return new RoomRequest(Action.STOP_LISTING, "", "", Map.of());
    }
}
