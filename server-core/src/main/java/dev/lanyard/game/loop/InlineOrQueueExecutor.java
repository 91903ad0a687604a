package dev.lanyard.game.loop;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Does work in the order in which one thread hands it over. That thread does a small piece itself, which takes less than
 * waking another thread does. A large piece, and whatever follows it, goes to the thread that calls {@link #run}.
 */
public final class InlineOrQueueExecutor {
    /** Decoding this much takes about half a millisecond, and writing it less. More would delay a tick. */
    private static final int SMALL_BYTES = 128 << 10;

    private final BlockingQueue<Runnable> queue;
    private final AtomicInteger undone = new AtomicInteger();

    public InlineOrQueueExecutor(int capacity) {
        queue = new LinkedBlockingQueue<>(capacity);
    }

    /** Does work on so many bytes now, if that is quick and in order, and says whether it did. */
    public boolean didAtOnce(int bytes, Runnable work) {
        boolean now = bytes <= SMALL_BYTES && undone.get() == 0;
        if (now) {
            work.run();
        }
        return now;
    }

    /** Queues work, and waits for room. */
    public void put(Runnable work) throws InterruptedException {
        undone.incrementAndGet();
        queue.put(work);
    }

    /** Any thread: queues work, unless there is no room. */
    public void offer(Runnable work) {
        undone.incrementAndGet();
        if (!queue.offer(work)) {
            undone.decrementAndGet();
        }
    }

    public void run() throws InterruptedException {
        while (true) {
            queue.take().run();
            undone.decrementAndGet();
        }
    }
}
