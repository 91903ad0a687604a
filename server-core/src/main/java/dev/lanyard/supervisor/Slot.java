package dev.lanyard.supervisor;

import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Role;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The place of one role in a server, which a succession of processes fills. Used on the {@link Loop} alone. */
final class Slot {
    private final Role role;
    private @Nullable Child child;
    private Phase phase = Phase.STOPPED;
    private CompletableFuture<Void> vacated = CompletableFuture.completedFuture(null);
    private int starts;

    /** Whether the present process has said that it needs Redis to start, which no deadline should hurry. */
    boolean awaitsRedis;

    Slot(Role role) {
        this.role = role;
    }

    Role role() {
        return role;
    }

    String name() {
        return role.name().toLowerCase(Locale.ROOT);
    }

    @Nullable
    Child child() {
        return child;
    }

    Phase phase() {
        return phase;
    }

    void phase(Phase next) {
        phase = next;
    }

    /** The process, if it has said that it is ready and has not been told to stop. */
    Optional<Child> running() {
        return phase == Phase.RUNNING ? Optional.ofNullable(child) : Optional.empty();
    }

    /** The process, if there is one that has not been told to stop. */
    Optional<Child> wanted() {
        return phase == Phase.STOPPING ? Optional.empty() : Optional.ofNullable(child);
    }

    int restarts() {
        return Math.max(starts - 1, 0);
    }

    void forgetRestarts() {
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
    CompletableFuture<Void> vacated() {
        return vacated;
    }
}
