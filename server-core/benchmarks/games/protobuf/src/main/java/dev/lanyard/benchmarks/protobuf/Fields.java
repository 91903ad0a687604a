package dev.lanyard.benchmarks.protobuf;

import dev.lanyard.api.Controller;
import dev.lanyard.api.Game;
import dev.lanyard.api.OnTick;
import dev.lanyard.api.RoomType;
import dev.lanyard.api.View;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The JSON game's rooms of 1,000 things. State is plain data, so each view builds its message anew. */
public final class Fields implements Controller {
    private static final int THINGS = 1000;
    private static final int MOVES = 10;
    private static final int TICK_MILLIS = 20;

    record Crate(int id, float x, float y) {
        Thing shown() {
            return Thing.newBuilder()
                    .setId(id)
                    .setX(x)
                    .setY(y)
                    .setLife(100)
                    .setKind("crate")
                    .build();
        }
    }

    @RoomType(tickMillis = TICK_MILLIS, matchmaking = true)
    static final class AsMap {
        final List<Crate> crates = crates();
    }

    @RoomType(tickMillis = TICK_MILLIS, matchmaking = true)
    static final class AsList {
        final List<Crate> crates = crates();
    }

    @OnTick
    void tickMap(AsMap field, Game game) {
        move(field.crates, game);
    }

    @OnTick
    void tickList(AsList field, Game game) {
        move(field.crates, game);
    }

    @View
    ThingMap map(AsMap field) {
        ThingMap.Builder view = ThingMap.newBuilder();
        field.crates.forEach(crate -> view.putThings(crate.id(), crate.shown()));
        return view.build();
    }

    @View
    ThingList list(AsList field) {
        ThingList.Builder view = ThingList.newBuilder();
        field.crates.forEach(crate -> view.addThings(crate.shown()));
        return view.build();
    }

    private static List<Crate> crates() {
        return new ArrayList<>(IntStream.range(0, THINGS)
                .mapToObj(id -> new Crate(id, id / 7f, id / 13f))
                .toList());
    }

    private static void move(List<Crate> crates, Game game) {
        for (int id : game.random().ints(0, THINGS).distinct().limit(MOVES).toArray()) {
            crates.set(
                    id,
                    new Crate(id, game.random().nextFloat(100), game.random().nextFloat(100)));
        }
    }
}
