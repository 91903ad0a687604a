package dev.lanyard.admin;

import java.util.Map;

/**
 * What a recording's file says of itself.
 *
 * @param format the version of the file's layout
 * @param time when its events end, in milliseconds since the epoch
 * @param since when its events begin
 * @param source who or what asked for it: {@code host}, {@code exception} or a player's name
 * @param versions of Lanyard, Java and the system
 */
public record BugReport(
        int format,
        long time,
        long since,
        String game,
        String gamePath,
        String source,
        String note,
        Map<String, String> versions) {}
