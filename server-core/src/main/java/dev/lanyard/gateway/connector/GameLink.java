package dev.lanyard.gateway.connector;

import dev.lanyard.link.frames.GameBatch;
import dev.lanyard.link.frames.ToGame;
import io.netty.buffer.ByteBuf;
import io.netty.buffer.ByteBufAllocator;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One link to the game. What a turn of the event loop gives it leaves as one batch. */
public final class GameLink {
    /** A batch of this size leaves before the turn ends, so that the game works on it while the gateway reads on. */
    private static final int EARLY_BYTES = 16 << 10;

    private final Executor loop;
    private final Consumer<ByteBuf> writer;
    private final Supplier<String> abandon;
    private final Runnable flush = this::flush;
    private @Nullable GameBatch batch;
    private boolean stopped;

    /** While it is set, new logins wait. */
    private boolean holdsLogins;

    /** {@code writer} takes sealed batches, and releases them. */
    public GameLink(Executor loop, Consumer<ByteBuf> writer, Supplier<String> abandon) {
        this.loop = loop;
        this.writer = writer;
        this.abandon = abandon;
    }

    /** Where to write the next frame. */
    public ToGame next() {
        if (batch != null && batch.size() >= EARLY_BYTES) {
            flush();
        }
        if (batch == null) {
            batch = new GameBatch(ByteBufAllocator.DEFAULT.ioBuffer(4096));
            loop.execute(flush);
        }
        return batch;
    }

    /** Tells the game to finish, after which it is sent nothing. */
    public void stop() {
        if (!stopped) {
            next().stop();
            stopped = true;
        }
    }

    public boolean holdsLogins() {
        return holdsLogins;
    }

    void holdLogins(boolean hold) {
        holdsLogins = hold;
    }

    boolean isStopped() {
        return stopped;
    }

    /** Gives up on a game that does not finish, and says what became of it. */
    public String abandon() {
        return abandon.get();
    }

    private void flush() {
        if (batch != null) {
            ByteBuf sealed = batch.seal();
            batch = null;
            writer.accept(sealed);
        }
    }
}
