package dev.lanyard.link.control;

import java.util.concurrent.ThreadFactory;

/** Named threads that do not keep a process alive. */
public final class Daemons {
    private Daemons() {}

    /** Work that ends when its thread is interrupted. */
    public interface Work {
        void run() throws InterruptedException;
    }

    public static Thread start(String name, Work work) {
        Thread thread = named(name).newThread(() -> {
            try {
                work.run();
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
            }
        });
        thread.start();
        return thread;
    }

    public static ThreadFactory named(String name) {
        return work -> {
            Thread thread = new Thread(work, name);
            thread.setDaemon(true);
            return thread;
        };
    }
}
