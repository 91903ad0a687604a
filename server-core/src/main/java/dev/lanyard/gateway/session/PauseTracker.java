package dev.lanyard.gateway.session;

import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Knows whether the game stands still, and why. It tells the players, to whom every cause is a pause. */
public final class PauseTracker {
    private static final Logger LOG = LoggerFactory.getLogger(PauseTracker.class);

    /** A game with a debugger port sends a pulse five times a second, unless it is suspended. */
    private static final long SILENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(1200);

    /** Stepping in a debugger lets single pulses through, so it takes two in a row to count as running. */
    private static final long STEADY_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Sessions sessions;
    private final LongSupplier clock;
    private final Set<Cause> causes = EnumSet.noneOf(Cause.class);
    private @Nullable Long lastPulse;

    private enum Cause {
        PAUSED,
        STUCK,
        DEBUGGER
    }

    public PauseTracker(Sessions sessions, LongSupplier clock) {
        this.clock = clock;
        this.sessions = sessions;
    }

    /** Whether requests have to be held. */
    public boolean isPaused() {
        return causes.contains(Cause.PAUSED) || isStuck();
    }

    public boolean isStuck() {
        return causes.contains(Cause.STUCK);
    }

    public boolean isInDebugger() {
        return causes.contains(Cause.DEBUGGER);
    }

    public void setPaused(boolean paused) {
        set(Cause.PAUSED, paused);
    }

    public void setStuck(boolean stuck) {
        set(Cause.STUCK, stuck);
    }

    public void pulse() {
        long now = clock.getAsLong();
        if (lastPulse != null && now - lastPulse < STEADY_NANOS) {
            set(Cause.DEBUGGER, false);
        }
        lastPulse = now;
    }

    public void check() {
        if (lastPulse != null && clock.getAsLong() - lastPulse > SILENCE_NANOS && !isInDebugger()) {
            LOG.info("The game is paused in a debugger; players stay connected, and their input is held");
            set(Cause.DEBUGGER, true);
        }
    }

    /** The link has ended, and the game counts as paused until its world is back and says otherwise. */
    public void gameAway() {
        lastPulse = null;
        set(Cause.PAUSED, true);
        causes.retainAll(Set.of(Cause.PAUSED));
    }

    public void gameGone() {
        lastPulse = null;
        List.copyOf(causes).forEach(cause -> set(cause, false));
    }

    /** Tells a player who has just come. */
    void greet(Session session) {
        if (!causes.isEmpty()) {
            session.connection.sendError(Wire.NOTICE, Codes.GAME_PAUSED, "The game is paused.");
        }
    }

    private void set(Cause cause, boolean applies) {
        boolean wasRunning = causes.isEmpty();
        if (applies) {
            causes.add(cause);
        } else {
            causes.remove(cause);
        }
        if (wasRunning != causes.isEmpty()) {
            sessions.all().stream()
                    .filter(Session::isLoggedIn)
                    .forEach(
                            wasRunning
                                    ? this::greet
                                    : session -> session.connection.sendError(
                                            Wire.NOTICE, Codes.GAME_RESUMED, "The game goes on."));
        }
    }
}
