package dev.lanyard.admin;

/**
 * One message, as the Traffic page and a recording's timeline show it.
 *
 * @param time milliseconds since the epoch
 * @param incoming whether a client sent it
 * @param player its sender, or its recipients: up to a few names, or {@code everyone}
 * @param type the message class's simple name, and after {@code ViewUpdate} its view's; empty if it has none
 * @param handlerNanos -1 if no handler ran
 * @param outcome {@code handled}, {@code sent}, or a sentence such as {@code refused 2001: Join a room first.}
 * @param ok whether it was handled or sent
 * @param json its body, or a JSON string that says why that is not shown
 */
public record Exchange(
        long time,
        boolean incoming,
        String player,
        int id,
        String type,
        int bytes,
        long handlerNanos,
        String outcome,
        boolean ok,
        String json) {}
