package dev.lanyard.supervisor.logs;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Role;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.logs.LogFiles;
import dev.lanyard.link.logs.LogQueue;
import dev.lanyard.link.logs.LogText;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Puts the lines of all processes in time order, and hands them to the log file and to listeners. */
public final class MergedLog implements AutoCloseable {
    /** How long a line waits for an earlier one that is still in another process's pipe. */
    private static final long HOLD_MILLIS = 60;

    /** Long enough for a line that has been logged to be among the {@link #recent} ones. */
    public static final Duration DELAY = Duration.ofMillis(4 * HOLD_MILLIS);

    private static final int RECENT = 1000;

    private final LogQueue queue = new LogQueue();
    private final Deque<LogLine> recent = new ArrayDeque<>();
    private final List<Consumer<List<LogLine>>> listeners = new ArrayList<>();
    private final AtomicLong dropped = new AtomicLong();
    private final Thread thread;
    private volatile Level least = Level.INFO;
    private volatile @Nullable LogFiles files;

    // The thread's own.
    private boolean filesFailing;
    private long unreported;
    private long reportedAt;

    public MergedLog() {
        thread = Daemons.start("log", this::run);
    }

    public void level(Level level) {
        least = level;
    }

    public void writeTo(LogFiles target) {
        files = target;
    }

    /** If the log file has been removed, has it made again, beginning with the {@link #recent} lines. */
    public void restoreFile() {
        LogFiles target = files;
        if (target != null && target.wasRemoved()) {
            queue.wake();
        }
    }

    /** Adds a line unless it is below the level. */
    public void log(Role source, Level level, String text) {
        if (level.compareTo(least) >= 0) {
            add(LogText.line(source, level, null, text, null));
        }
    }

    public void add(LogLine line) {
        queue.add(line);
    }

    public void addAll(List<LogLine> lines) {
        queue.addAll(lines);
    }

    public void addDropped(long count) {
        queue.addDropped(count);
    }

    public long dropped() {
        return dropped.get();
    }

    public synchronized List<LogLine> recent() {
        return List.copyOf(recent);
    }

    /** Replays the recent lines and then passes on new ones, until the returned action is run. */
    public synchronized Runnable subscribe(Consumer<List<LogLine>> listener) {
        if (!recent.isEmpty()) {
            listener.accept(List.copyOf(recent));
        }
        listeners.add(listener);
        return () -> {
            synchronized (this) {
                listeners.remove(listener);
            }
        };
    }

    @Override
    public void close() {
        queue.awaitDrained(Duration.ofSeconds(3));
        files = null;
        thread.interrupt();
    }

    private void run() throws InterruptedException {
        List<LogLine> held = List.of();
        while (true) {
            if (held.isEmpty() && unreported == 0) {
                queue.await();
            }
            long cutoff = System.currentTimeMillis();
            Thread.sleep(HOLD_MILLIS);
            LogQueue.Batch batch = queue.take();
            List<LogLine> lines = new ArrayList<>(held);
            lines.addAll(batch.lines());
            lines.sort(Comparator.comparingLong(LogLine::time));
            // What was held once is due whatever its time says, in case the clock was set back.
            int due = held.size();
            while (due < lines.size() && lines.get(due).time() <= cutoff) {
                due++;
            }
            held = List.copyOf(lines.subList(due, lines.size()));
            publish(lines.subList(0, due).stream().map(LogText::spelledOut).toList());
            countDropped(batch.dropped());
        }
    }

    private void countDropped(long count) {
        dropped.addAndGet(count);
        unreported += count;
        if (unreported > 0 && Math.abs(System.currentTimeMillis() - reportedAt) >= 1000) {
            log(Role.SUPERVISOR, Level.WARN, unreported + " log lines were dropped because they came too fast.");
            unreported = 0;
            reportedAt = System.currentTimeMillis();
        }
    }

    private void publish(List<LogLine> lines) {
        save(lines);
        if (lines.isEmpty()) {
            return;
        }
        synchronized (this) {
            recent.addAll(lines.subList(Math.max(lines.size() - RECENT, 0), lines.size()));
            while (recent.size() > RECENT) {
                recent.removeFirst();
            }
            List.copyOf(listeners).forEach(listener -> listener.accept(lines));
        }
    }

    private void save(List<LogLine> lines) {
        try {
            LogFiles target = files;
            if (target != null && target.wasRemoved()) {
                target.write(recent());
                log(Role.SUPERVISOR, Level.WARN, "The log file was removed, and is made again from the latest lines.");
            }
            if (target != null && !lines.isEmpty()) {
                target.write(lines);
                filesFailing = false;
            }
        } catch (IOException e) {
            if (!filesFailing) {
                log(Role.SUPERVISOR, Level.ERROR, "The log file cannot be written (" + e + ").");
            }
            filesFailing = true;
        }
    }
}
