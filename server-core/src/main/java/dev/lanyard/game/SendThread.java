package dev.lanyard.game;

import dev.lanyard.game.meters.ThreadMeter;
import dev.lanyard.link.GatewayBatch;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.Unpooled;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;

/** Writes the main loop's batches to the link. When it falls behind, the main loop waits: output is never dropped. */
final class SendThread {
    private static final int MAX_BATCHES = 64;
    private static final Sealed END = new Sealed(Unpooled.EMPTY_BUFFER, 0);

    private final BlockingQueue<Sealed> queue = new ArrayBlockingQueue<>(MAX_BATCHES);
    private final CountDownLatch finished = new CountDownLatch(1);
    private final ThreadMeter meter;
    private OutputStream link;

    private record Sealed(ByteBuf bytes, int messages) {}

    SendThread(OutputStream link, ThreadMeter meter) {
        this.link = new BufferedOutputStream(link, 64 << 10);
        this.meter = meter;
    }

    void add(ByteBuf batch, int messages) throws InterruptedException {
        meter.offered(messages);
        queue.put(new Sealed(batch, messages));
    }

    /** Any thread: tells the gateway that the game is not suspended, unless there is plenty on its way that does. */
    void pulse() {
        GatewayBatch batch = new GatewayBatch(Unpooled.buffer(8));
        batch.pulse();
        queue.offer(new Sealed(batch.seal(), 0));
    }

    /** Returns when everything has been written. */
    void finish() throws InterruptedException {
        queue.put(END);
        finished.await();
    }

    @SuppressWarnings("ReferenceEquality")
    void run() throws InterruptedException {
        Sealed next;
        do {
            next = queue.take();
            long start = System.nanoTime();
            write(next.bytes());
            meter.worked(next.messages(), System.nanoTime() - start);
        } while (next != END);
        finished.countDown();
    }

    private void write(ByteBuf batch) {
        try {
            batch.readBytes(link, batch.readableBytes());
            if (queue.isEmpty()) {
                link.flush();
            }
        } catch (IOException gatewayGone) {
            // The decode thread sees it too, and stops the game; until then the main loop must not wait here.
            link = OutputStream.nullOutputStream();
        }
    }
}
