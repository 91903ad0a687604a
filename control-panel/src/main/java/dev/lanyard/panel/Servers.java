package dev.lanyard.panel;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Server;
import dev.lanyard.supervisor.Launch;
import dev.lanyard.supervisor.Supervisor;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** Holds the one server that the panel runs, so that a signal and a change of game cannot leave a second behind. */
final class Servers implements AutoCloseable {
    private @Nullable Supervisor current;
    private boolean closed;

    /** The answer to the start of the current server, if that was begun before there was a window. */
    private @Nullable CompletableFuture<Reply> headStart;

    /** Starts the first game while the window is being built. The next {@link #replace} gives that server. */
    synchronized void startAhead(Launch launch) {
        headStart = replace(launch).execute(new Command.Start());
    }

    /** Starts a server that {@link #replace} gave, unless it has had its start. */
    synchronized CompletableFuture<Reply> start(Server server) {
        CompletableFuture<Reply> begun = headStart;
        headStart = null;
        return begun != null ? begun : server.execute(new Command.Start());
    }

    /** Shuts the last server down in order, which blocks, and makes one that has not been started. */
    synchronized Server replace(Launch launch) {
        if (closed) {
            throw new IllegalStateException("Lanyard is shutting down.");
        }
        if (headStart != null && current != null) {
            return current;
        }
        stop();
        current = new Supervisor(launch);
        return current;
    }

    @Override
    public synchronized void close() {
        closed = true;
        stop();
    }

    private void stop() {
        if (current != null) {
            current.close();
            current = null;
        }
    }
}
