package dev.lanyard.admin;

import org.jspecify.annotations.Nullable;

/**
 * One entry of the merged log.
 *
 * @param time milliseconds since the epoch
 * @param player whom the line is about
 * @param text one line, with control characters spelled out
 * @param stack a stack trace, on several lines
 */
public record LogLine(
        long time,
        Role source,
        Level level,
        @Nullable String player,
        String text,
        @Nullable String stack) {}
