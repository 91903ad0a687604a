package dev.lanyard.engine.definition;

import dev.lanyard.api.Game;
import dev.lanyard.api.Player;
import dev.lanyard.api.Room;
import org.jspecify.annotations.Nullable;

/**
 * What one event offers to the methods that it reaches.
 *
 * @param id the request's message id
 * @param message the request or the game's own event
 */
public record HandlerCall(
        Game game,
        @Nullable Player player,
        @Nullable Room<?> room,
        int id,
        @Nullable Object message) {}
