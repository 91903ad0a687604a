package dev.lanyard.panel.traffic;

import dev.lanyard.admin.Exchange;
import java.util.stream.Stream;

/**
 * A message in the table.
 *
 * @param number tells it from an equal one
 * @param watched the player filter that it passed at the source, which knows all of its recipients
 */
record Captured(long number, Exchange message, String watched) {
    boolean concerns(String name) {
        return name.isEmpty()
                || name.equalsIgnoreCase(watched)
                || (!message.incoming() && message.player().equals("everyone"))
                || Stream.of(message.player().split(", | \\+\\d+$", -1)).anyMatch(name::equalsIgnoreCase);
    }
}
