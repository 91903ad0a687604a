package dev.lanyard.benchmarks.json;

import dev.lanyard.api.Admin;
import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.GameState;
import dev.lanyard.api.OnEvent;
import java.time.Duration;

/** Logs at a steady rate, once told to. */
public final class LogFlood implements Controller {
    record Rate(int linesPerSecond) {}

    @GameState
    static final class Flood {
        long since;
        long lines;
    }

    @Admin
    void flood(Rate rate, Flood flood, Game game) {
        flood.since = game.now();
        game.every(Duration.ofMillis(10), rate);
    }

    @OnEvent
    void log(Rate rate, Flood flood, Game game) {
        long due = (game.now() - flood.since) * rate.linesPerSecond() / 1000;
        for (; flood.lines < due; flood.lines++) {
            game.log().info("Thing " + flood.lines + " moved to " + flood.lines % 97 + ", " + flood.lines % 89);
        }
    }

    @Admin
    void rate(Flood flood, Game game) {
        game.log().info(String.valueOf(flood.lines * 1000.0 / (game.now() - flood.since)));
    }
}
