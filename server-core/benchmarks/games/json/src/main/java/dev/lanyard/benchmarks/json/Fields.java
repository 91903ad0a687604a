package dev.lanyard.benchmarks.json;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.Message;
import dev.lanyard.api.OnTick;
import dev.lanyard.api.Player;
import dev.lanyard.api.RoomType;
import dev.lanyard.api.View;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** Rooms with 1,000 things in view, of which 10 move in each tick. They differ in how they show them. */
public final class Fields implements Controller {
    private static final int THINGS = 1000;
    private static final int MOVES = 10;
    private static final int TICK_MILLIS = 20;

    static final class Thing {
        int id;
        float x;
        float y;
        int life = 100;
        String kind = "crate";

        static Thing numbered(int id) {
            Thing thing = new Thing();
            thing.id = id;
            thing.x = id / 7f;
            thing.y = id / 13f;
            return thing;
        }
    }

    @Message(30)
    record ThingMap(Map<Integer, Thing> things) {}

    @Message(31)
    record ThingList(List<Thing> things) {}

    @Message(32)
    record OwnMap(long player, Map<Integer, Thing> things) {}

    @RoomType(tickMillis = TICK_MILLIS, matchmaking = true)
    static final class AsMap {
        final Map<Integer, Thing> things = byId();
    }

    @RoomType(tickMillis = TICK_MILLIS, matchmaking = true)
    static final class AsList {
        final List<Thing> things = new ArrayList<>(byId().values());
    }

    @RoomType(tickMillis = TICK_MILLIS, matchmaking = true)
    static final class PerPlayer {
        final Map<Integer, Thing> things = byId();
    }

    @OnTick
    void tickMap(AsMap field, Game game) {
        move(field.things::get, game);
    }

    @OnTick
    void tickList(AsList field, Game game) {
        move(field.things::get, game);
    }

    @OnTick
    void tickPerPlayer(PerPlayer field, Game game) {
        move(field.things::get, game);
    }

    @View
    ThingMap map(AsMap field) {
        return new ThingMap(field.things);
    }

    @View
    ThingList list(AsList field) {
        return new ThingList(field.things);
    }

    @View
    OwnMap own(PerPlayer field, Player player) {
        return new OwnMap(player.id(), field.things);
    }

    private static Map<Integer, Thing> byId() {
        Map<Integer, Thing> things = new LinkedHashMap<>();
        IntStream.range(0, THINGS).forEach(id -> things.put(id, Thing.numbered(id)));
        return things;
    }

    private static void move(IntFunction<Thing> things, Game game) {
        game.random().ints(0, THINGS).distinct().limit(MOVES).mapToObj(things).forEach(thing -> {
            thing.x = game.random().nextFloat(100);
            thing.y = game.random().nextFloat(100);
        });
    }
}
