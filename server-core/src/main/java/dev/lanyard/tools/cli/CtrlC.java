package dev.lanyard.tools.cli;

import dev.lanyard.admin.Problem;
import dev.lanyard.link.control.Signals;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Has Ctrl+C end the process, unless saves would be lost: then the host is told, and a second one overrules. */
public final class CtrlC {
    private static final long OVERRULE_NANOS = TimeUnit.MINUTES.toNanos(1);

    private final Supplier<Optional<Problem>> obstacle;
    private final Consumer<String> tell;

    /** A second press overrules only once the host has been told of the obstacle. */
    private final AtomicBoolean asking = new AtomicBoolean();

    private volatile @Nullable Long toldAt;

    private CtrlC(Supplier<Optional<Problem>> obstacle, Consumer<String> tell) {
        this.obstacle = obstacle;
        this.tell = tell;
    }

    /** {@code obstacle} may block. The process's shutdown hook does the stopping. */
    public static void guard(Supplier<Optional<Problem>> obstacle, Consumer<String> tell) {
        Signals.handle("INT", new CtrlC(obstacle, tell)::pressed);
    }

    private void pressed() {
        if (!asking.compareAndSet(false, true)) {
            return;
        }
        Long told = toldAt;
        Optional<Problem> found =
                told != null && System.nanoTime() - told < OVERRULE_NANOS ? Optional.empty() : obstacle.get();
        if (found.isEmpty()) {
            Runtime.getRuntime().exit(0);
        } else {
            toldAt = System.nanoTime();
            asking.set(false);
            tell.accept(found.get().cause() + " " + found.get().remedy()
                    + " To stop anyway, press Ctrl+C again within a minute.");
        }
    }
}
