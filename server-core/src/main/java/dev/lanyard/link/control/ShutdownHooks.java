package dev.lanyard.link.control;

import java.lang.management.LockInfo;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.Arrays;
import java.util.Optional;
import java.util.Set;

/** Finds the shutdown hook that keeps the process from ending. */
final class ShutdownHooks {
    private ShutdownHooks() {}

    /** The JVM does not list its hooks, but the thread that is exiting waits on the one that has not finished. */
    static Optional<Thread> awaited() {
        Set<Thread> threads = Thread.getAllStackTraces().keySet();
        for (ThreadInfo waiter : ManagementFactory.getThreadMXBean().dumpAllThreads(false, false)) {
            LockInfo lock = waiter.getLockInfo();
            if (lock != null
                    && Arrays.stream(waiter.getStackTrace())
                            .anyMatch(frame -> frame.getClassName().equals("java.lang.ApplicationShutdownHooks"))) {
                return threads.stream()
                        .filter(thread -> System.identityHashCode(thread) == lock.getIdentityHashCode())
                        .findFirst();
            }
        }
        return Optional.empty();
    }
}
