package dev.lanyard.game.admin;

import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Reply;
import dev.lanyard.game.loop.Watchdog;
import dev.lanyard.game.reload.Reloader;
import dev.lanyard.game.saves.SaveWriter;
import dev.lanyard.game.saves.Saver;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;

/** Finds what a stop or a restart would lose, while the game can still go on instead. Neither waits for a stuck game. */
public final class StopChecks {
    private static final Executor SOON = CompletableFuture.delayedExecutor(100, TimeUnit.MILLISECONDS, Runnable::run);

    private final Saver saver;
    private final SaveWriter writer;
    private final Reloader reloader;
    private final Executor loop;
    private final Watchdog watchdog;

    public StopChecks(Saver saver, SaveWriter writer, Reloader reloader, Executor loop, Watchdog watchdog) {
        this.saver = saver;
        this.writer = writer;
        this.reloader = reloader;
        this.loop = loop;
        this.watchdog = watchdog;
    }

    /** Only a real save shows whether the disk takes one. */
    CompletableFuture<Reply> saveAll() {
        CompletableFuture<Optional<Problem>> encoded = CompletableFuture.supplyAsync(
                () -> {
                    writer.forgetUnencoded();
                    saver.saveAll();
                    return Optional.empty();
                },
                loop);
        return unlessStuck(encoded)
                .thenCompose(none -> writer.flush())
                .thenApply(failure -> failure.map(cause -> obstacle(new Problem(
                                "Saving fails, so stopping the game now would lose progress. " + cause,
                                "The game goes on, and saves once that is mended.")))
                        .orElse(Reply.done("Everyone is saved.")));
    }

    CompletableFuture<Reply> checkStart() {
        return unlessStuck(reloader.checkStart())
                .thenApply(found -> found.map(problem -> obstacle(new Problem(
                                problem.cause(),
                                "The game would not start again, so it has not been stopped.",
                                problem.errors())))
                        .orElse(Reply.done("Nothing was found that would stop a start.")));
    }

    private CompletableFuture<Optional<Problem>> unlessStuck(CompletableFuture<Optional<Problem>> check) {
        if (watchdog.stuckIn() != null) {
            check.complete(Optional.empty());
        } else if (!check.isDone()) {
            SOON.execute(() -> {
                var unused = unlessStuck(check);
            });
        }
        return check;
    }

    private static Reply obstacle(Problem problem) {
        return new Reply(false, String.join("\n", problem.lines()), new Detail.Obstacle(problem));
    }
}
