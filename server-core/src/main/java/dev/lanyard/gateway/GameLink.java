package dev.lanyard.gateway;

import dev.lanyard.link.GameBatch;
import dev.lanyard.link.Link;
import dev.lanyard.link.ToGame;
import io.netty.buffer.ByteBuf;
import io.netty.channel.Channel;
import org.jspecify.annotations.Nullable;

/** The way to one game process. What a turn of the event loop gives it leaves as one batch. */
final class GameLink {
    final long pid;

    private final Channel channel;
    private final Runnable flush = this::flush;
    private @Nullable GameBatch batch;
    private boolean stopped;

    GameLink(Channel channel, long pid) {
        this.channel = channel;
        this.pid = pid;
    }

    /** Where to write the next frame. */
    ToGame next() {
        if (batch != null && batch.size() >= Link.FULL_BATCH_BYTES) {
            flush();
        }
        if (batch == null) {
            batch = new GameBatch(channel.alloc().ioBuffer(4096));
            channel.eventLoop().execute(flush);
        }
        return batch;
    }

    /** Tells the game to finish, after which it is sent nothing. */
    void stop() {
        if (!stopped) {
            next().stop();
            stopped = true;
        }
    }

    boolean isStopped() {
        return stopped;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A void promise reports a failure to the pipeline.
    private void flush() {
        if (batch != null) {
            ByteBuf sealed = batch.seal();
            batch = null;
            channel.writeAndFlush(sealed, channel.voidPromise());
        }
    }
}
