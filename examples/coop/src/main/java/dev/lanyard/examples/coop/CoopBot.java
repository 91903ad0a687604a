package dev.lanyard.examples.coop;

import dev.lanyard.api.Bot;
import dev.lanyard.api.BotClient;
import dev.lanyard.examples.coop.Lobbies.Lobby;
import dev.lanyard.examples.coop.Lobbies.SetReady;
import dev.lanyard.examples.coop.Matches.Arrived;
import dev.lanyard.examples.coop.Matches.Open;
import dev.lanyard.examples.coop.Matches.Step;
import java.time.Duration;

/** Joins a lobby and gets ready. In the match it wanders about, and now and then tries to open something. */
public final class CoopBot implements Bot {
    private static final int STEPS_PER_TRY = 10;

    private boolean playing;

    @Override
    public void start(BotClient client) {
        client.on(Arrived.class, arrived -> {
            if (arrived.name().equals(client.name())) {
                playing = true;
                client.every(Duration.ofMillis(200), () -> act(client));
            }
        });
        client.onResumed(() -> {
            if (!playing) {
                getReady(client);
            }
        });
        getReady(client);
    }

    private static void getReady(BotClient client) {
        client.joinOrCreate(Lobby.class);
        // Not at once, or it would leave for a match before anyone could join it.
        client.after(Duration.ofSeconds(3), () -> client.send(new SetReady(true)));
    }

    private static void act(BotClient client) {
        int way = client.random().nextBoolean() ? 1 : -1;
        Step step = client.random().nextBoolean() ? new Step(way, 0) : new Step(0, way);
        client.send(client.random().nextInt(STEPS_PER_TRY) == 0 ? new Open(step) : step);
    }
}
