package dev.lanyard.gateway.session;

import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Knows whether the game is paused or held by a debugger, and tells the players. */
public final class PauseTracker {
    private static final Logger LOG = LoggerFactory.getLogger(PauseTracker.class);

    /** A game with a debugger port sends a pulse five times a second, unless it is suspended. */
    private static final long SILENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(1200);

    /** Stepping in a debugger lets single pulses through, so it takes two in a row to count as running. */
    private static final long STEADY_NANOS = TimeUnit.MILLISECONDS.toNanos(500);

    private final Sessions sessions;
    private final LongSupplier clock;
    private boolean paused;
    private boolean inDebugger;
    private @Nullable Long lastPulse;

    public PauseTracker(Sessions sessions, LongSupplier clock) {
        this.clock = clock;
        this.sessions = sessions;
    }

    public boolean isPaused() {
        return paused;
    }

    public boolean isInDebugger() {
        return inDebugger;
    }

    public void setPaused(boolean value) {
        change(value, inDebugger);
    }

    public void pulse() {
        long now = clock.getAsLong();
        if (lastPulse != null && now - lastPulse < STEADY_NANOS) {
            change(paused, false);
        }
        lastPulse = now;
    }

    public void check() {
        if (lastPulse != null && clock.getAsLong() - lastPulse > SILENCE_NANOS && !inDebugger) {
            LOG.info("The game is paused in a debugger; players stay connected, and their input is held");
            change(paused, true);
        }
    }

    public void gameGone() {
        lastPulse = null;
        change(false, false);
    }

    /** Tells a player who has just come. */
    void greet(Session session) {
        if (paused || inDebugger) {
            session.connection.sendError(Wire.NOTICE, Codes.GAME_PAUSED, "The game is paused.");
        }
    }

    private void change(boolean nowPaused, boolean nowInDebugger) {
        boolean was = paused || inDebugger;
        paused = nowPaused;
        inDebugger = nowInDebugger;
        if (was != (paused || inDebugger)) {
            sessions.all().stream()
                    .filter(Session::isLoggedIn)
                    .forEach(
                            was
                                    ? session -> session.connection.sendError(
                                            Wire.NOTICE, Codes.GAME_RESUMED, "The game goes on.")
                                    : this::greet);
        }
    }
}
