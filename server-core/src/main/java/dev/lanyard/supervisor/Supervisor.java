package dev.lanyard.supervisor;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Level;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Server;
import dev.lanyard.admin.Status;
import dev.lanyard.endpoint.AdminEndpoint;
import dev.lanyard.settings.Settings;
import dev.lanyard.settings.SettingsException;
import dev.lanyard.settings.SettingsFile;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One server: a gateway and a game process, their merged log, and the endpoint for {@code lanyard ctl}. Nothing is
 * locked or started before {@link Command.Start}, and what goes wrong then shows as {@link Phase#FAILED}.
 */
public final class Supervisor implements Server, AutoCloseable {
    private final Launch launch;
    private final boolean endsWithServer;
    private final MergedLog log = new MergedLog();
    private final Loop loop = new Loop(log);
    private final Journal journal = new Journal(log);
    private final Lifecycle lifecycle;
    private final Errands errands;
    private final StatusReader status;
    private final Cluster cluster;
    private volatile @Nullable DataFolder folder;
    private volatile @Nullable AdminEndpoint endpoint;
    private final Object gate = new Object();
    private boolean closing;

    public Supervisor(Launch launch) {
        this(launch, false);
    }

    /** With {@code endsWithServer}, this process exits when the server stops, and {@code ctl stop} waits for that. */
    public Supervisor(Launch launch, boolean endsWithServer) {
        this.launch = launch;
        this.endsWithServer = endsWithServer;
        this.cluster = new Cluster(launch, loop, log);
        this.lifecycle = new Lifecycle(launch, loop, log, journal, this::join);
        this.errands = new Errands(launch, lifecycle, cluster);
        this.status = new StatusReader(launch, loop, log, lifecycle, cluster);
    }

    private void join(Settings settings) {
        cluster.join(settings, status, errands::runForOtherNode);
    }

    @Override
    public CompletableFuture<Reply> execute(Command command) {
        synchronized (gate) {
            if (closing) {
                return CompletableFuture.completedFuture(Reply.refused("The server is closing."));
            }
            return loop.call(() -> run(command)).exceptionally(failure -> {
                Throwable cause = Objects.requireNonNullElse(failure.getCause(), failure);
                return Reply.refused(cause instanceof ProblemException ? "" + cause.getMessage() : cause.toString());
            });
        }
    }

    @Override
    public CompletableFuture<Status> status() {
        return loop.call(status::fresh);
    }

    @Override
    public Runnable subscribe(Listener listener) {
        return journal.subscribe(listener);
    }

    /** Stops the server in order, flushes the log and releases the data folder. It blocks: no listener may call it. */
    @Override
    public synchronized void close() {
        synchronized (gate) {
            if (closing) {
                return;
            }
            closing = true;
        }
        loop.call(lifecycle::stop).join();
        release(endpoint);
        log.close();
        CompletableFuture.runAsync(cluster::close, loop).join();
        release(folder);
    }

    private CompletableFuture<Reply> run(Command command) {
        if (command instanceof Command.Start) {
            return inFolder(lifecycle::start);
        }
        if (command instanceof Command.Restart restart) {
            return inFolder(() -> lifecycle.restart(restart.all()));
        }
        return command instanceof Command.Stop ? lifecycle.stop() : errands.run(command);
    }

    private CompletableFuture<Reply> inFolder(Supplier<CompletableFuture<Reply>> start) {
        if (folder != null) {
            return start.get();
        }
        try {
            folder = DataFolder.claim(launch.data());
        } catch (ProblemException e) {
            return lifecycle.cannotStart(e.problem());
        }
        CompletableFuture<Reply> started = start.get();
        // The rest is done while the children's JVMs start.
        try {
            endpoint = AdminEndpoint.open(this, launch.data(), UserFolder.path(), endsWithServer);
            if (Files.notExists(launch.settingsFile())) {
                SettingsFile.write(launch.settingsFile(), Settings.DEFAULTS);
            }
        } catch (IOException e) {
            journal.log(Level.WARN, "lanyard status and lanyard ctl will not reach this server (" + e + ").");
        } catch (SettingsException e) {
            journal.log(Level.WARN, String.valueOf(e.getMessage()));
        }
        return started;
    }

    private void release(@Nullable Closeable resource) {
        try {
            if (resource != null) {
                resource.close();
            }
        } catch (IOException e) {
            journal.log(Level.WARN, "The data folder was not left tidy (" + e + ").");
        }
    }
}
