package dev.lanyard.supervisor.process;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Role;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.settings.Settings;
import dev.lanyard.supervisor.loop.SupervisorLoop;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiConsumer;

/** One child process. No method waits for it, since it may be stuck or on a breakpoint. */
public abstract class Child extends Peer<FromChild.Report> {
    public static final Duration POLL_PATIENCE = Duration.ofSeconds(1);

    private final Role role;
    private final Settings settings;
    private final SupervisorLoop loop;
    private final long startedNanos;
    private final CompletableFuture<Integer> exit = new CompletableFuture<>();

    /** Starts child processes. */
    public interface Starter {
        /** {@code heard} gets the messages that are neither log lines nor answers, on any thread. */
        Child start(Role role, Settings settings, BiConsumer<Child, FromChild> heard) throws IOException;
    }

    protected Child(Role role, Settings settings, SupervisorLoop loop) {
        super(loop, POLL_PATIENCE);
        this.role = role;
        this.settings = settings;
        this.loop = loop;
        this.startedNanos = loop.nanos();
    }

    /** The processes that do its work, beginning with the one whose id is shown. */
    public abstract List<ProcessHandle> handles();

    protected abstract boolean isAlive();

    protected abstract void send(ToChild message);

    protected abstract void kill();

    public final Role role() {
        return role;
    }

    /** The settings that it was started with. */
    public final Settings settings() {
        return settings;
    }

    public final Duration age() {
        return Duration.ofNanos(loop.nanos() - startedNanos);
    }

    /** Completes with the exit status, after all its messages have been heard. */
    final CompletableFuture<Integer> exit() {
        return exit;
    }

    protected final void exited(int status) {
        gone();
        exit.complete(status);
    }

    @Override
    protected final void sendAsk(long number, Command command) {
        send(new ToChild.Ask(number, command));
    }

    @Override
    protected final void sendPoll(long number) {
        send(new ToChild.Poll(number));
    }

    @Override
    protected final String whyUnanswered(Duration patience) {
        String name = role.name().toLowerCase(Locale.ROOT);
        return isAlive()
                ? "The " + name + " did not answer within " + patience.toSeconds() + " s."
                : "The " + name + " process ended before it answered.";
    }
}
