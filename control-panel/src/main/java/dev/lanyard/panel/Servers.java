package dev.lanyard.panel;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.Server;
import dev.lanyard.supervisor.Supervisor;
import dev.lanyard.supervisor.data.Launch;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Holds the one server that the panel runs, so that a signal and a change of game cannot leave a second behind. */
final class Servers implements AutoCloseable {
    private @Nullable Supervisor current;
    private boolean closed;
    private volatile Optional<Problem> loss = Optional.empty();

    /** Shuts the last server down in order, which blocks, and makes one that has not been started. */
    synchronized Server replace(Launch launch) {
        if (closed) {
            throw new IllegalStateException("Lanyard is shutting down.");
        }
        stop();
        current = new Supervisor(launch.withPanel());
        return current;
    }

    @Override
    public synchronized void close() {
        closed = true;
        stop();
    }

    /** What the server that was last shut down could not save. */
    Optional<Problem> loss() {
        return loss;
    }

    /** Saves everyone, which blocks, and says why that failed. */
    synchronized Optional<Problem> saveAll() {
        return current == null
                ? Optional.empty()
                : current.execute(new Command.SaveAll()).join().obstacle();
    }

    private void stop() {
        if (current != null) {
            current.close();
            loss = current.loss();
            current = null;
        }
    }
}
