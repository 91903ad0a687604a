package dev.lanyard.admin;

import java.util.List;
import java.util.concurrent.CompletableFuture;

/** A supervised server. No method blocks, and any thread may call them. */
public interface Server {
    /** Carries out a command. The future completes when it is done, with a refusal if it could not be. */
    CompletableFuture<Reply> execute(Command command);

    /** Asks the processes for fresh figures. One that does not answer in time is shown with its last ones. */
    CompletableFuture<Status> status();

    /** Replays the recent log to the listener and keeps it informed, until the returned action is run. */
    Runnable subscribe(Listener listener);

    /** Hears from a server, on the server's threads: it must not block. */
    interface Listener {
        /** New lines from all processes, in time order. */
        default void logged(List<LogLine> lines) {}

        default void happened(ServerEvent event) {}
    }
}
