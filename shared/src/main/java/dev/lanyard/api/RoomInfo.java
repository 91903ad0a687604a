package dev.lanyard.api;

import java.util.Map;

/**
 * A room as clients see it.
 *
 * @param capacity 0 if there is no limit
 * @param code empty unless the room is private
 */
public record RoomInfo(
        String id,
        String type,
        int players,
        int capacity,
        boolean locked,
        String code,
        Map<String, String> properties) {}
