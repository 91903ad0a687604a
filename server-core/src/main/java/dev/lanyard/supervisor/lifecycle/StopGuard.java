package dev.lanyard.supervisor.lifecycle;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Reply;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Setting;
import dev.lanyard.supervisor.loop.SupervisorLoop;
import dev.lanyard.supervisor.process.Child;
import dev.lanyard.supervisor.process.ChildSlot;
import dev.lanyard.supervisor.process.Children;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/**
 * Asks a running game, before it is ended, whether that would lose anything. One that does not answer is no obstacle,
 * since ending it is the way out. Used on the {@link SupervisorLoop} alone.
 */
public final class StopGuard {
    private static final Duration COMPILE_PATIENCE = Duration.ofSeconds(60);

    private final ChildSlot game;
    private final SupervisorLoop loop;

    public StopGuard(ChildSlot game, SupervisorLoop loop) {
        this.game = game;
        this.loop = loop;
    }

    public CompletableFuture<Reply> saveAll() {
        return game.running()
                .map(child -> child.ask(
                        new Command.SaveAll(),
                        Duration.ofSeconds(child.settings().get(Keys.GAME_STOP_SECONDS))))
                .orElseGet(() -> CompletableFuture.completedFuture(Reply.refused("The game is not running.")));
    }

    /** Takes the step unless saving fails. */
    public CompletableFuture<Reply> beforeStop(Supplier<CompletableFuture<Reply>> step) {
        return game.running().isEmpty() ? step.get() : unlessObstacle(saveAll(), step);
    }

    /** Takes the step unless saving fails or the game's files would not start. */
    public CompletableFuture<Reply> beforeRestart(Supplier<CompletableFuture<Reply>> step) {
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

    /** Takes the step unless the next game process could not have this one's world. */
    public CompletableFuture<Reply> beforeKeeping(
            Optional<Setting<?>> changed, Supplier<CompletableFuture<Reply>> step) {
        Child child = game.running().orElse(null);
        if (child == null) {
            return step.get();
        }
        return unlessObstacle(
                child.poll().thenApply(polled -> {
                    if (changed.isPresent()) {
                        return cannotKeep("A match cannot go on across a change of "
                                + changed.get().key() + ".");
                    }
                    return Children.isRecoverable(child)
                            ? Reply.done("")
                            : cannotKeep("This game cannot be recovered, so its match cannot go on in a new process.");
                }),
                step);
    }

    private static Reply cannotKeep(String cause) {
        return Reply.refused(new Problem(cause, "A plain restart ends the match, and keeps what is saved."));
    }

    private CompletableFuture<Reply> unlessObstacle(
            CompletableFuture<Reply> answer, Supplier<CompletableFuture<Reply>> step) {
        return answer.thenComposeAsync(
                reply -> reply.obstacle().isPresent() ? CompletableFuture.completedFuture(reply) : step.get(), loop);
    }
}
