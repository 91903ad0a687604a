package dev.lanyard.link.redis;

import dev.lanyard.link.frames.LinkWriter;
import io.netty.buffer.ByteBuf;
import io.netty.channel.EventLoop;
import java.util.concurrent.Semaphore;

/** Lets any thread write to a {@link RedisLink}. */
final class RedisLinkWriter implements LinkWriter {
    /** So many batches can wait for the loop; the next waits where it is. */
    private static final int MAX_WAITING = 64;

    private final Semaphore room = new Semaphore(MAX_WAITING);
    private final RedisLink redisLink;
    private final EventLoop loop;

    RedisLinkWriter(RedisLink redisLink, EventLoop loop) {
        this.redisLink = redisLink;
        this.loop = loop;
    }

    @Override
    public void write(ByteBuf batch) {
        onLoop(() -> redisLink.send(batch));
    }

    @Override
    public void close() {
        onLoop(() -> redisLink.end(""));
    }

    private void onLoop(Runnable work) {
        if (loop.inEventLoop()) {
            work.run();
        } else {
            room.acquireUninterruptibly();
            loop.execute(() -> {
                room.release();
                work.run();
            });
        }
    }
}
