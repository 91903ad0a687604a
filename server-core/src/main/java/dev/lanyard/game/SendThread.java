package dev.lanyard.game;

import dev.lanyard.game.meters.ThreadMeter;
import dev.lanyard.link.GatewayBatch;
import dev.lanyard.link.Pipe;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Writes the main loop's large batches to their links, and whatever follows those. The main loop writes a small one
 * itself, which takes less than waking this thread does. When it falls behind, the main loop waits: output is never dropped.
 */
final class SendThread {
    private static final int MAX_BATCHES = 64;
    private static final int SMALL_BATCH_BYTES = 128 << 10;

    private final BlockingQueue<Job> queue = new ArrayBlockingQueue<>(MAX_BATCHES);
    private final AtomicInteger undone = new AtomicInteger();
    private final ThreadMeter meter;

    private record Job(Runnable work, int messages) {}

    SendThread(ThreadMeter meter) {
        this.meter = meter;
    }

    void add(Pipe pipe, ByteBuf batch, int messages) throws InterruptedException {
        meter.offered(messages);
        Job job = new Job(() -> pipe.write(batch), messages);
        if (batch.readableBytes() <= SMALL_BATCH_BYTES && undone.get() == 0) {
            perform(job);
        } else {
            undone.incrementAndGet();
            queue.put(job);
        }
    }

    /** Any thread: tells a gateway that the game is not suspended, unless there is plenty on its way that does. */
    void pulse(Pipe pipe) {
        GatewayBatch batch = new GatewayBatch(Unpooled.buffer(8));
        batch.pulse();
        undone.incrementAndGet();
        if (!queue.offer(new Job(() -> pipe.write(batch.seal()), 0))) {
            undone.decrementAndGet();
        }
    }

    /** Does something behind all the batches so far. */
    void then(Runnable work) throws InterruptedException {
        undone.incrementAndGet();
        queue.put(new Job(work, 0));
    }

    /** Returns when everything has been written, and the carrier closed. */
    void finish(Carrier carrier) throws InterruptedException {
        CountDownLatch finished = new CountDownLatch(1);
        then(() -> {
            carrier.close();
            finished.countDown();
        });
        finished.await();
    }

    void run() throws InterruptedException {
        while (true) {
            perform(queue.take());
            undone.decrementAndGet();
        }
    }

    private void perform(Job job) {
        long start = System.nanoTime();
        job.work().run();
        // A pulse can be under way beside the main loop's own write, and the meter takes one writer at a time.
        if (job.messages() > 0) {
            meter.worked(job.messages(), System.nanoTime() - start);
        }
    }
}
