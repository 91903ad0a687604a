package dev.lanyard.examples.arena;

import dev.lanyard.api.Bot;
import dev.lanyard.api.BotClient;
import dev.lanyard.examples.arena.Messages.Input;
import dev.lanyard.examples.arena.Messages.Join;
import dev.lanyard.examples.arena.Messages.Snapshot;
import dev.lanyard.examples.arena.Messages.UnitInfo;
import java.time.Duration;
import java.util.Comparator;
import java.util.random.RandomGenerator;

/** Wanders about, shoots at whoever is nearest, and joins again when it is defeated. */
public final class ArenaBot implements Bot {
    private static final Duration REACTION = Duration.ofMillis(100);
    private static final Duration RESPAWN = Duration.ofSeconds(2);
    private static final int MOVES_PER_TURN = 10;
    private static final int MOVES_PER_SHOT = 30;

    private boolean alive;
    private float aim;
    private float moveX;
    private float moveY;

    @Override
    public void start(BotClient client) {
        client.on(Snapshot.class, snapshot -> look(client, snapshot));
        client.every(REACTION, () -> act(client));
        // It may have missed its defeat. If not, this is refused, and the next snapshot shows it alive.
        client.onResumed(() -> join(client));
        join(client);
    }

    private void join(BotClient client) {
        alive = false;
        client.request(new Join());
    }

    private void look(BotClient client, Snapshot snapshot) {
        UnitInfo me = snapshot.infos().stream()
                .filter(unit -> unit.uid().equals(client.name()))
                .findAny()
                .orElseThrow();
        alive = me.life() > 0;
        if (!alive) {
            client.after(RESPAWN, () -> join(client));
        }
        snapshot.infos().stream()
                .filter(unit -> !unit.uid().equals(me.uid()))
                .min(Comparator.comparingDouble(unit -> Body.length(unit.posX() - me.posX(), unit.posY() - me.posY())))
                .ifPresent(target ->
                        aim = (float) Math.toDegrees(Math.atan2(target.posX() - me.posX(), target.posY() - me.posY())));
    }

    private void act(BotClient client) {
        if (!alive) {
            return;
        }
        RandomGenerator random = client.random();
        if (random.nextInt(MOVES_PER_TURN) == 0) {
            moveX = random.nextFloat(-1, 1);
            moveY = random.nextFloat(-1, 1);
        }
        client.request(new Input(moveX, moveY, aim, random.nextInt(MOVES_PER_SHOT) == 0 ? Messages.FIREBALL : 0));
    }
}
