package dev.lanyard.harness.trial;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import dev.lanyard.api.Player;
import dev.lanyard.api.Saved;

/** The least game that makes a server load what most tests need. */
public final class Trial implements Controller {
    @Saved
    static final class Count {
        int hits;
    }

    @Message(2)
    record Hit(String text) {}

    @Handle
    void hit(Player player, Hit hit, Count count) {
        count.hits++;
        player.send(hit);
    }
}
