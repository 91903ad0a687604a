package dev.lanyard.supervisor.cluster;

import java.util.concurrent.CompletableFuture;

/** This supervisor, as other nodes see it. Called on the supervisor's loop. */
public interface LocalNode {
    /** What other nodes call this one: its machine's likeliest address, and its gateway's port. */
    String name();

    /** Fresh figures of its own processes. */
    CompletableFuture<NodeReport> report();
}
