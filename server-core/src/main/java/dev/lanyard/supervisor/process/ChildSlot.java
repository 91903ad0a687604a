package dev.lanyard.supervisor.process;

import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Role;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The current process of one role, if any, with its phase and restarts. Used on the {@link SupervisorLoop} alone. */
public final class ChildSlot {
    private final Role role;
    private @Nullable Child child;
    private Phase phase = Phase.STOPPED;
    private CompletableFuture<Void> vacated = CompletableFuture.completedFuture(null);
    private int starts;

    /** Whether the present process has said that it needs Redis to start, which no deadline should hurry. */
    boolean awaitsRedis;

    ChildSlot(Role role) {
        this.role = role;
    }

    public Role role() {
        return role;
    }

    public String name() {
        return role.name().toLowerCase(Locale.ROOT);
    }

    public @Nullable Child child() {
        return child;
    }

    public Phase phase() {
        return phase;
    }

    public void phase(Phase next) {
        phase = next;
    }

    /** The process, if it has said that it is ready and has not been told to stop. */
    public Optional<Child> running() {
        return phase == Phase.RUNNING ? Optional.ofNullable(child) : Optional.empty();
    }

    /** The process, if there is one that has not been told to stop. */
    public Optional<Child> wanted() {
        return phase == Phase.STOPPING ? Optional.empty() : Optional.ofNullable(child);
    }

    public int restarts() {
        return Math.max(starts - 1, 0);
    }

    public void forgetRestarts() {
        starts = 0;
    }

    void fill(Child process) {
        child = process;
        phase = Phase.STARTING;
        vacated = new CompletableFuture<>();
        awaitsRedis = false;
        starts++;
    }

    void vacate() {
        child = null;
        phase = Phase.STOPPED;
        vacated.complete(null);
    }

    /** Completes when the present process has ended. */
    public CompletableFuture<Void> vacated() {
        return vacated;
    }
}
