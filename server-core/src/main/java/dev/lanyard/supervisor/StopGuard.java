package dev.lanyard.supervisor;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.settings.Keys;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Asks a running game, before it is ended, whether that would lose anything. One that does not answer is no obstacle,
 * since ending it is the way out. Used on the {@link Loop} alone.
 */
final class StopGuard {
    private static final Duration COMPILE_PATIENCE = Duration.ofSeconds(60);

    private final Slot game;
    private final Loop loop;

    StopGuard(Slot game, Loop loop) {
        this.game = game;
        this.loop = loop;
    }

    CompletableFuture<Reply> saveAll() {
        return game.running()
                .map(child -> child.ask(
                        new Command.SaveAll(),
                        Duration.ofSeconds(child.settings().get(Keys.GAME_STOP_SECONDS))))
                .orElseGet(() -> CompletableFuture.completedFuture(Reply.refused("The game is not running.")));
    }

    /** Takes the step unless saving fails. */
    CompletableFuture<Reply> beforeStop(Supplier<CompletableFuture<Reply>> step) {
        return game.running().isEmpty() ? step.get() : unlessObstacle(saveAll(), step);
    }

    /** Takes the step unless saving fails or the game's files would not start. */
    CompletableFuture<Reply> beforeRestart(Supplier<CompletableFuture<Reply>> step) {
        Child child = game.running().orElse(null);
        if (child == null) {
            return step.get();
        }
        return unlessObstacle(
                saveAll()
                        .thenCompose(saved -> saved.ok() || saved.obstacle().isPresent()
                                ? child.ask(new Command.CheckStart(), COMPILE_PATIENCE)
                                        .thenApply(checked -> checked.obstacle().isPresent() ? checked : saved)
                                : CompletableFuture.completedFuture(saved)),
                step);
    }

    private CompletableFuture<Reply> unlessObstacle(
            CompletableFuture<Reply> answer, Supplier<CompletableFuture<Reply>> step) {
        return answer.thenComposeAsync(
                reply -> reply.obstacle().isPresent() ? CompletableFuture.completedFuture(reply) : step.get(), loop);
    }
}
