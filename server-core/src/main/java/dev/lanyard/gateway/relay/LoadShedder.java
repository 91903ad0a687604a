package dev.lanyard.gateway.relay;

/**
 * Keeps a game that runs, but too slowly, from falling ever further behind. The limits on held input are sized for a
 * game that stands still, and would let requests wait for minutes.
 */
final class LoadShedder {
    private static final long UNLIMITED = Long.MAX_VALUE;

    /** Three seconds. A few slow handlers in a row say little about the pace after them. */
    private static final int PATIENCE_CHECKS = 6;

    /** A new game process also has to load its players, and to warm up. */
    private static final int RESTART_PATIENCE_CHECKS = 20;

    private final int waitSeconds;
    private long finished;
    private long lastCheck;
    private int patience = PATIENCE_CHECKS;
    private long most = UNLIMITED;

    LoadShedder(int waitSeconds) {
        this.waitSeconds = waitSeconds;
    }

    /** The game has finished this many more requests. */
    void finished(int count) {
        finished += count;
    }

    void restarted() {
        patience = RESTART_PATIENCE_CHECKS;
    }

    /** Call it twice a second. A game that has finished nothing is stuck, and has no pace to judge by. */
    void check(long now, long waiting, boolean running) {
        double perSecond = finished * 1e9 / (now - lastCheck);
        if (!running || waiting <= perSecond) {
            patience = PATIENCE_CHECKS;
        } else if (finished > 0 && patience > 0) {
            patience--;
        }
        most = patience == 0 && finished > 0 ? (long) (perSecond * waitSeconds) : UNLIMITED;
        finished = 0;
        lastCheck = now;
    }

    /** Whether a request behind so many others would wait too long. */
    boolean isTooLong(long waiting) {
        return waiting >= most;
    }
}
