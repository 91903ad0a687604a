package dev.lanyard.engine.world;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Everything that is due later: ticks, timers and the results of background work. */
final class Schedule {
    /** A repeating timer catches up on this many missed turns; further behind, it skips them all. */
    private static final int MAX_CATCH_UP = 2;

    /**
     * A timer, or with no event a room's tick.
     *
     * @param interval 0 if it runs once
     */
    record Timer(
            long id,
            long due,
            long interval,
            Scope owner,
            @Nullable Record event) {}

    final NavigableSet<Timer> timers =
            new TreeSet<>((a, b) -> a.due() != b.due() ? Long.compare(a.due(), b.due()) : Long.compare(a.id(), b.id()));
    final Map<Long, Scope> tasks = new LinkedHashMap<>();

    private final Map<Long, Timer> byId = new HashMap<>();

    void add(Timer timer) {
        timers.add(timer);
        byId.put(timer.id(), timer);
        timer.owner().pending.add(timer.id());
    }

    void addTask(long number, Scope owner) {
        tasks.put(number, owner);
        owner.pending.add(number);
    }

    /** Who is still waiting for this task, if anyone. */
    @Nullable
    Scope takeTask(long number) {
        Scope owner = tasks.remove(number);
        if (owner != null) {
            owner.pending.remove(number);
        }
        return owner;
    }

    /** In the order in which they were set. */
    List<Timer> timersOf(Scope owner) {
        return owner.pending.stream()
                .sorted()
                .map(byId::get)
                .filter(Objects::nonNull)
                .toList();
    }

    long nextDue() {
        return timers.isEmpty() ? Long.MAX_VALUE : timers.first().due();
    }

    /** Takes the earliest timer, and sets it again if it repeats. */
    Timer take(long now) {
        Timer timer = requireNonNull(timers.pollFirst());
        if (timer.interval() == 0) {
            remove(timer.id());
        } else {
            // Whole intervals from a fixed base: no drift, and rooms stay spread over the interval after a stall.
            long missed = (now - timer.due()) / timer.interval();
            long due = timer.due() + timer.interval() * (missed > MAX_CATCH_UP ? missed + 1 : 1);
            add(new Timer(timer.id(), due, timer.interval(), timer.owner(), timer.event()));
        }
        return timer;
    }

    /** Cancels one of the game's own timers; a tick is not one. */
    boolean cancel(long id) {
        Timer timer = byId.get(id);
        if (timer == null || timer.event() == null) {
            return false;
        }
        remove(id);
        return true;
    }

    void replaceEvent(Timer timer, Record event) {
        remove(timer.id());
        add(new Timer(timer.id(), timer.due(), timer.interval(), timer.owner(), event));
    }

    void dropAllOf(Scope owner) {
        for (long id : List.copyOf(owner.pending)) {
            takeTask(id);
            remove(id);
        }
    }

    private void remove(long id) {
        Timer timer = byId.remove(id);
        if (timer != null) {
            timers.remove(timer);
            timer.owner().pending.remove(id);
        }
    }
}
