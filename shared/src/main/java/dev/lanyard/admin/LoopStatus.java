package dev.lanyard.admin;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How hard the game process works.
 *
 * @param tickNanos time spent in all ticks; its growth over elapsed time is the tick load
 * @param recentMaxTickNanos the longest tick of the last second or two
 * @param tickBudgetNanos the shortest tick interval of any room type; 0 if none ticks
 * @param overruns ticks that ended after the room's next one was due
 * @param stuckIn the method that has been running for longer than the watchdog allows
 */
public record LoopStatus(
        int rooms,
        long ticks,
        long tickNanos,
        long recentMaxTickNanos,
        long tickBudgetNanos,
        long overruns,
        @Nullable String stuckIn,
        List<ThreadStatus> threads) {
    public static final LoopStatus NONE = new LoopStatus(0, 0, 0, 0, 0, 0, null, List.of());

    /**
     * The decode, main or send thread.
     *
     * @param queued messages that wait for it; for the decode thread, those of the batch that it is working on
     */
    public record ThreadStatus(String name, long messages, long busyNanos, long queued) {}
}
