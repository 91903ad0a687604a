package dev.lanyard.panel.trouble;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.Handle;
import dev.lanyard.api.Message;
import dev.lanyard.api.Player;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;

/** A game that misbehaves on request. */
public final class Trouble implements Controller {
    public static final int FLOOD = 10;
    public static final int FAIL = 11;
    public static final int BLOCK = 12;

    @Message(FLOOD)
    record Flood(int lines) {}

    @Message(FAIL)
    record Fail() {}

    @Message(BLOCK)
    record Block(String untilFile) {}

    @Handle
    void flood(Player player, Flood flood, Game game) {
        game.log().info("huge " + "x".repeat(1 << 20));
        for (int i = 0; i < flood.lines(); i++) {
            game.log().info("flood line " + i);
        }
        player.send(flood);
    }

    @Handle
    void fail(Fail fail) {
        throw new IllegalStateException("out of fireballs");
    }

    @Handle
    void block(Player player, Block block) {
        while (Files.notExists(Path.of(block.untilFile()))) {
            LockSupport.parkNanos(10_000_000);
        }
        player.send(block);
    }
}
