package dev.lanyard.panel.recordings;

import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;

/** Replays a recording on the open game's code as it is now. */
public interface Replayer {
    /**
     * How a replay ended.
     *
     * @param same whether the game sent exactly what it had sent then
     */
    record Result(boolean same, String printed) {}

    /** Returns at once. Cancelling the future stops the replay. */
    CompletableFuture<Result> replay(Path recording);
}
