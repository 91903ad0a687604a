package dev.lanyard.examples.arena;

import static java.util.Objects.requireNonNull;

import dev.lanyard.api.Player;
import dev.lanyard.api.RoomType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One room's state. */
@RoomType(capacity = 6, tickMillis = Match.TICK_MILLIS)
public final class Match {
    static final int TICK_MILLIS = 40;
    static final float TICK_SECONDS = TICK_MILLIS / 1000f;

    long runTime;
    int lastBall;

    /** By player id. */
    final Map<Long, Unit> units = new LinkedHashMap<>();

    final List<Ball> balls = new ArrayList<>();

    Unit unitOf(Player player) {
        return requireNonNull(units.get(player.id()));
    }
}
