package dev.lanyard.storage.database;

import dev.lanyard.link.control.Daemons;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import org.jspecify.annotations.Nullable;
import org.slf4j.LoggerFactory;

/** The store's thread. It logs what its work throws, which an executor would keep in a future that nobody reads. */
final class StoreThread extends ScheduledThreadPoolExecutor {
    StoreThread() {
        super(1, Daemons.named("store"));
    }

    @Override
    protected void afterExecute(Runnable work, @Nullable Throwable none) {
        if (work instanceof Future<?> outcome && outcome.isDone() && !outcome.isCancelled()) {
            try {
                outcome.get();
            } catch (ExecutionException e) {
                LoggerFactory.getLogger(StoreThread.class).error("Work on the databases failed", e.getCause());
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        }
    }
}
