package dev.lanyard.supervisor;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Level;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Problem;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Server;
import dev.lanyard.admin.Status;
import dev.lanyard.settings.Settings;
import java.io.Closeable;
import java.io.IOException;
import java.util.Objects;
import java.util.Optional;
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
    private final Announcer announcer = new Announcer(log);
    private final Lifecycle lifecycle;
    private final CommandRouter errands;
    private final StatusReader status;
    private final Cluster cluster;
    private final DataFolder folder;
    private final StopGuard guard;
    private final Object gate = new Object();
    private boolean closing;
    private volatile @Nullable Problem loss;

    public Supervisor(Launch launch) {
        this(launch, false);
    }

    /** With {@code endsWithServer}, this process exits when the server stops, and {@code ctl stop} waits for that. */
    public Supervisor(Launch launch, boolean endsWithServer) {
        this.launch = launch;
        this.endsWithServer = endsWithServer;
        this.cluster = new Cluster(launch, loop, log);
        this.lifecycle = new Lifecycle(launch, loop, log, announcer, this::join, this::startAgain);
        this.folder = new DataFolder(launch, loop, log, lifecycle::phase);
        this.guard = new StopGuard(lifecycle.children().game, loop);
        this.errands = new CommandRouter(launch, lifecycle, cluster);
        this.status = new StatusReader(launch, loop, log, lifecycle, cluster, folder::alerts);
    }

    private void join(Settings settings) {
        cluster.join(settings, lifecycle.link(), status, errands::runForOtherNode);
    }

    private void startAgain() {
        var unused = execute(new Command.Start());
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
        return announcer.subscribe(listener);
    }

    /** Stops the server in order even if saving fails, flushes the log and releases the data folder. It blocks: no listener may call it. */
    @Override
    public synchronized void close() {
        synchronized (gate) {
            if (closing) {
                return;
            }
            closing = true;
        }
        loop.call(lifecycle::stop).join();
        loss = loop.call(() -> CompletableFuture.completedFuture(lifecycle.problem()))
                .join();
        release(folder::closeEndpoint);
        log.close();
        CompletableFuture.runAsync(cluster::close, loop).join();
        release(folder);
    }

    /** What the last stop could not save, once this has been closed. */
    public Optional<Problem> loss() {
        return Optional.ofNullable(loss);
    }

    private CompletableFuture<Reply> run(Command given) {
        Command command = given instanceof Command.Anyway anyway ? anyway.command() : given;
        boolean overruled = given instanceof Command.Anyway;
        if (command instanceof Command.Start) {
            return inFolder(lifecycle::start);
        } else if (command instanceof Command.Stop) {
            return overruled ? lifecycle.stop() : guard.beforeStop(lifecycle::stop);
        } else if (command instanceof Command.SaveAll) {
            return guard.saveAll();
        } else if (command instanceof Command.Restart restart) {
            return restarting(overruled, () -> lifecycle.restart(restart.all()));
        } else if (command instanceof Command.Restore restore && launch.runs(Role.GAME)) {
            BackupCommands backups = new BackupCommands(launch.data());
            return backups.refuseUnknown(restore.backup())
                    .map(CompletableFuture::completedFuture)
                    .orElseGet(() ->
                            restarting(overruled, () -> lifecycle.restore(() -> backups.restore(restore.backup()))));
        }
        return errands.run(given);
    }

    private CompletableFuture<Reply> restarting(boolean overruled, Supplier<CompletableFuture<Reply>> restart) {
        if (overruled || lifecycle.phase() == Phase.STOPPED) {
            return inFolder(restart);
        }
        return guard.beforeRestart(() -> lifecycle.phase() == Phase.STOPPED
                ? CompletableFuture.completedFuture(Reply.refused("The server was stopped meanwhile."))
                : inFolder(restart));
    }

    private CompletableFuture<Reply> inFolder(Supplier<CompletableFuture<Reply>> start) {
        try {
            folder.claim();
        } catch (ProblemException e) {
            return lifecycle.cannotStart(e.problem());
        }
        CompletableFuture<Reply> started = start.get();
        // The rest is done while the children's JVMs start.
        folder.open(this, endsWithServer);
        return started;
    }

    private void release(Closeable resource) {
        try {
            resource.close();
        } catch (IOException e) {
            announcer.log(Level.WARN, "The data folder was not left tidy (" + e + ").");
        }
    }
}
