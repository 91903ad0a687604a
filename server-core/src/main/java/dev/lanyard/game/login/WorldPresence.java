package dev.lanyard.game.login;

import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.output.Outbox;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.Presence;

/** Keeps a Java game's players, and the routes of their output, in step with their sessions. */
public record WorldPresence(CurrentWorld currentWorld, Outbox outbox) implements Presence {
    @Override
    public void routed(GameSession session) {
        outbox.release(session.id);
        outbox.route(session.id, session.link);
    }

    @Override
    public void connectionChanged(GameSession session) {
        currentWorld.world().setConnected(session.id, session.connected);
    }

    @Override
    public void leave(GameSession session) {
        currentWorld.world().leave(session.id);
        outbox.unroute(session.id);
    }
}
