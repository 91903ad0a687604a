package dev.lanyard.game;

import dev.lanyard.game.meters.ThreadMeter;
import dev.lanyard.link.GatewayBatch;
import dev.lanyard.link.Pipe;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;

/** Writes the main loop's batches to their links. When it falls behind, the main loop waits: output is never dropped. */
final class SendThread {
    private static final int MAX_BATCHES = 64;

    private final BlockingQueue<Job> queue = new ArrayBlockingQueue<>(MAX_BATCHES);
    private final ThreadMeter meter;

    private record Job(Runnable work, int messages) {}

    SendThread(ThreadMeter meter) {
        this.meter = meter;
    }

    void add(Pipe pipe, ByteBuf batch, int messages) throws InterruptedException {
        meter.offered(messages);
        queue.put(writing(pipe, batch, messages));
    }

    /** Any thread: tells a gateway that the game is not suspended, unless there is plenty on its way that does. */
    void pulse(Pipe pipe) {
        GatewayBatch batch = new GatewayBatch(Unpooled.buffer(8));
        batch.pulse();
        queue.offer(writing(pipe, batch.seal(), 0));
    }

    private Job writing(Pipe pipe, ByteBuf batch, int messages) {
        return new Job(() -> pipe.write(batch, !queue.isEmpty()), messages);
    }

    /** Does something behind all the batches so far. */
    void then(Runnable work) throws InterruptedException {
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
            Job next = queue.take();
            long start = System.nanoTime();
            next.work().run();
            meter.worked(next.messages(), System.nanoTime() - start);
        }
    }
}
