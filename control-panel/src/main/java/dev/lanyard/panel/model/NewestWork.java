package dev.lanyard.panel.model;

import java.util.concurrent.Callable;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Background work of which only the newest matters, such as what follows a slider. One piece runs and at most one waits. */
public final class NewestWork {
    private final Background background;
    private @Nullable Runnable waiting;
    private boolean running;
    private int round;

    public NewestWork(Background background) {
        this.background = background;
    }

    /** Takes the place of what waits. What runs still hands over its outcome, so that something is seen during a drag. */
    public <T> void run(Callable<T> work, Consumer<T> done, Consumer<String> failed) {
        int asked = round;
        waiting = () -> background.run(
                work,
                result -> finish(asked, () -> done.accept(result)),
                cause -> finish(asked, () -> failed.accept(cause)));
        next();
    }

    /** Drops what waits, and the outcome of what runs, for which the next piece does not wait. */
    public void cancel() {
        waiting = null;
        running = false;
        round++;
    }

    public boolean isIdle() {
        return !running;
    }

    private void finish(int asked, Runnable outcome) {
        if (asked == round) {
            running = false;
            outcome.run();
            next();
        }
    }

    private void next() {
        Runnable start = waiting;
        if (!running && start != null) {
            waiting = null;
            running = true;
            start.run();
        }
    }
}
