package dev.lanyard.panel.model;

import java.io.IOException;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.function.Consumer;

/** Runs work that may block, such as file access, and hands its outcome to the UI thread. */
public record Background(Executor worker, Executor ui) {
    /**
     * Starts the work.
     *
     * @param failed gets the cause, in words for the person at the panel
     */
    public <T> void run(Callable<T> work, Consumer<T> done, Consumer<String> failed) {
        worker.execute(() -> {
            try {
                T result = work.call();
                ui.execute(() -> done.accept(result));
            } catch (Exception e) {
                // The message of a file system's exception is often just the path.
                String cause = e instanceof IOException || e.getMessage() == null ? e.toString() : e.getMessage();
                ui.execute(() -> failed.accept(cause));
            }
        });
    }
}
