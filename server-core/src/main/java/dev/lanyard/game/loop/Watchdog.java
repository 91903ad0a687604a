package dev.lanyard.game.loop;

import dev.lanyard.api.Player;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.Parent;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Names a method that runs for too long, and ends the process if it does not stop by its deadline. */
public final class Watchdog {
    private static final Logger LOG = LoggerFactory.getLogger(Watchdog.class);
    private static final long CHECK_MILLIS = 200;

    private final ProcessClock clock = ProcessClock.SYSTEM;
    private final Thread loop;
    private final Meters meters;
    private final Parent parent;
    private final long limitNanos;
    private final int stopSeconds;
    private volatile @Nullable Runnable pulse;
    private volatile Runnable afterCheck = () -> {};
    private volatile @Nullable String stuckIn;
    private final AtomicReference<@Nullable Long> stopAskedAt = new AtomicReference<>();

    public Watchdog(Thread loop, Meters meters, Parent parent, Settings settings) {
        this.loop = loop;
        this.meters = meters;
        this.parent = parent;
        limitNanos = TimeUnit.MILLISECONDS.toNanos(settings.get(Keys.WATCHDOG_MILLIS));
        stopSeconds = settings.get(Keys.GAME_STOP_SECONDS);
    }

    /** Starts the time that the game has for stopping, unless it is already running. */
    public void startDeadline() {
        stopAskedAt.compareAndSet(null, clock.nanos());
    }

    /** Whether more than a second of the time for stopping is left. */
    public boolean hasTimeLeft() {
        Long asked = stopAskedAt.get();
        return asked == null || clock.nanos() - asked < TimeUnit.SECONDS.toNanos(stopSeconds - 1);
    }

    /** From now on a debugger may suspend the game, and this runs several times a second while none does. */
    public void expectDebugger(Runnable whileRunning) {
        pulse = whileRunning;
    }

    /** Runs the action on the watchdog's thread, several times a second. */
    public void afterEachCheck(Runnable action) {
        afterCheck = action;
    }

    /** The method that is over the limit now. */
    public @Nullable String stuckIn() {
        return stuckIn;
    }

    /** A debugger suspends the main loop alone, or every thread, which this one notices afterwards. */
    @SuppressWarnings("deprecation") // Its replacement needs Java 19.
    private boolean wasSuspended(long sleptNanos) {
        return sleptNanos > TimeUnit.MILLISECONDS.toNanos(5 * CHECK_MILLIS)
                || java.lang.management.ManagementFactory.getThreadMXBean()
                        .getThreadInfo(loop.getId())
                        .isSuspended();
    }

    public void run() throws InterruptedException {
        long watched = 0;
        long since = 0;
        long threshold = limitNanos;
        long now = clock.nanos();
        long real = System.nanoTime();
        while (true) {
            long before = now;
            long realBefore = real;
            Thread.sleep(CHECK_MILLIS);
            Meters.Running call = meters.running();
            now = clock.nanos();
            real = System.nanoTime();
            if (call != null && call.since() != watched) {
                watched = call.since();
                // It began after the last check, but its own time would include a suspension since then.
                since = now - Math.min(real - watched, now - before);
                threshold = limitNanos;
            }
            Runnable whileRunning = pulse;
            if (whileRunning != null && wasSuspended(real - realBefore)) {
                since = now;
            } else if (whileRunning != null) {
                whileRunning.run();
            }
            stuckIn = call != null && now - since > limitNanos ? call.handler().toString() : null;
            if (call != null && now - since > threshold) {
                threshold *= 2;
                report(
                        call,
                        "has been running for " + TimeUnit.NANOSECONDS.toMillis(now - since)
                                + " ms, and the whole game waits for it (" + Keys.WATCHDOG_MILLIS.key() + ")");
            }
            afterCheck.run();
            Long asked = stopAskedAt.get();
            if (asked != null && now - asked > TimeUnit.SECONDS.toNanos(stopSeconds)) {
                giveUp(call);
                return;
            }
        }
    }

    private void giveUp(Meters.@Nullable Running call) {
        if (call != null) {
            report(call, "keeps the game from stopping");
        }
        parent.send(new FromChild.Overdue("The game did not stop within " + stopSeconds + " s ("
                + Keys.GAME_STOP_SECONDS.key() + ")" + (call == null ? "" : ", as it was in " + call.handler())));
        parent.exit(1);
    }

    private void report(Meters.Running call, String problem) {
        Throwable position = new Throwable("The main loop is here");
        position.setStackTrace(loop.getStackTrace());
        var line = LOG.atError().setCause(position);
        Player player = call.player();
        (player == null ? line : line.addKeyValue("player", player.name()))
                .log("{}{} {}", call.handler(), player == null ? "" : ", called for " + player.name() + ",", problem);
    }
}
