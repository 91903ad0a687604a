package dev.lanyard.benchmarks.json;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import dev.lanyard.api.Player;

/** Sends a body back as it came. */
public final class Echoes implements Controller {
    @Message(10)
    record Echo(String text) {}

    @Handle
    void echo(Player player, Echo echo) {
        player.reply(echo);
    }
}
