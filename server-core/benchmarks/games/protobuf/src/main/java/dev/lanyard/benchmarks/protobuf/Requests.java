package dev.lanyard.benchmarks.protobuf;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Player;

/** Answers requests, and does nothing else. */
public final class Requests implements Controller {
    private static final int NOT_IN_ROOM = 2001;

    /** The arena's answer outside a room, which is where the throughput workloads' clients stay. */
    @Handle
    void input(Player player, Input input) {
        player.refuse(NOT_IN_ROOM, "Join a room first.");
    }

    @Handle
    void echo(Player player, Echo echo) {
        player.reply(echo);
    }
}
