package dev.lanyard.engine.state;

import dev.lanyard.settings.Keys;

/** Keeps Lanyard's own work on a large state from running the game out of memory, which ends its process. */
public final class HeapGuard {
    /** Less than this is never the cause, and is not worth a look at the heap. */
    static final int SMALL_BYTES = 1 << 20;

    /** How many objects are made or listed between two looks. */
    static final int OBJECTS_PER_LOOK = 1 << 12;

    private HeapGuard() {}

    /**
     * Checks that the game keeps room of its own after this much more is taken.
     *
     * @throws TooLargeException if it would not
     */
    public static void require(long bytes) {
        long heap = Runtime.getRuntime().maxMemory();
        // What is in use may be garbage. Asking for more after a collection than before it keeps those rare.
        if (bytes >= SMALL_BYTES && free() - bytes < heap / 6) {
            System.gc();
            if (free() - bytes < heap / 4) {
                throw new TooLargeException("The state is too large for a copy of it to fit in the game's memory."
                        + " Raise " + Keys.GAME_MEMORY_MB.key() + ", or keep less.");
            }
        }
    }

    private static long free() {
        Runtime runtime = Runtime.getRuntime();
        return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
    }
}
