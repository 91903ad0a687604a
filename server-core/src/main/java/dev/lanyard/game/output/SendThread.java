package dev.lanyard.game.output;

import dev.lanyard.game.loop.InlineOrQueueExecutor;
import dev.lanyard.game.meters.ThreadMeter;
import dev.lanyard.link.frames.GatewayBatch;
import dev.lanyard.link.frames.LinkWriter;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;

/** Writes the main loop's batches to their links. When it falls behind, the main loop waits: output is never dropped. */
public final class SendThread {
    private static final int MAX_BATCHES = 64;

    private final InlineOrQueueExecutor writes = new InlineOrQueueExecutor(MAX_BATCHES);
    private final ThreadMeter meter;

    /** Writes that may neither wait for room nor be dropped. They go ahead of the next batch. */
    private final Queue<Runnable> urgent = new ConcurrentLinkedQueue<>();

    public SendThread(ThreadMeter meter) {
        this.meter = meter;
    }

    void add(LinkWriter writer, ByteBuf batch, int messages) throws InterruptedException {
        meter.offered(messages);
        Runnable write = () -> {
            writeUrgent();
            long start = System.nanoTime();
            writer.write(batch);
            meter.worked(messages, System.nanoTime() - start);
        };
        if (!writes.didAtOnce(batch.readableBytes(), write)) {
            writes.put(write);
        }
    }

    /** Any thread: tells a gateway that the game is not suspended, unless there is plenty on its way that does. */
    void pulse(LinkWriter writer) {
        GatewayBatch batch = new GatewayBatch(Unpooled.buffer(8));
        batch.pulse();
        writes.offer(() -> {
            writeUrgent();
            writer.write(batch.seal());
        });
    }

    /** Any thread, and it never waits. */
    void setStuck(LinkWriter writer, boolean stuck) {
        GatewayBatch batch = new GatewayBatch(Unpooled.buffer(8));
        batch.stuck(stuck);
        urgent.add(() -> writer.write(batch.seal()));
        writes.offer(this::writeUrgent);
    }

    private void writeUrgent() {
        if (!urgent.isEmpty()) {
            synchronized (urgent) {
                for (Runnable write; (write = urgent.poll()) != null; ) {
                    write.run();
                }
            }
        }
    }

    /** Does something behind all the batches so far. */
    void then(Runnable work) throws InterruptedException {
        writes.put(work);
    }

    /** Returns when everything has been written, and {@code close} has run. */
    public void finish(Runnable close) throws InterruptedException {
        CountDownLatch finished = new CountDownLatch(1);
        then(() -> {
            close.run();
            finished.countDown();
        });
        finished.await();
    }

    public void run() throws InterruptedException {
        writes.run();
    }
}
