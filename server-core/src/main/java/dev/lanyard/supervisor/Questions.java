package dev.lanyard.supervisor;

import dev.lanyard.link.control.ProcessClock;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;

/** Numbered questions to another process, which may never answer. Any thread may use it. */
final class Questions<A> {
    private final Map<Long, CompletableFuture<A>> open = new ConcurrentHashMap<>();
    private final AtomicLong numbers = new AtomicLong();
    private volatile boolean silent;

    /** {@code send} gets the question's number. The future fails if no answer comes in time. */
    CompletableFuture<A> ask(LongConsumer send, Duration patience) {
        long number = numbers.incrementAndGet();
        CompletableFuture<A> answer = new CompletableFuture<>();
        open.put(number, answer);
        send.accept(number);
        return ProcessClock.SYSTEM.orTimeout(answer, patience).whenComplete((given, failure) -> open.remove(number));
    }

    /** Asks for fresh figures. A process that missed the last such question is not waited for until it speaks again. */
    CompletableFuture<Void> poll(LongConsumer send, Duration patience) {
        CompletableFuture<Void> answered = ask(send, patience)
                .handle((answer, failure) -> silent = failure != null)
                .thenRun(() -> {});
        return silent ? CompletableFuture.completedFuture(null) : answered;
    }

    void answered(long number, A answer) {
        silent = false;
        CompletableFuture<A> question = open.get(number);
        if (question != null) {
            question.complete(answer);
        }
    }

    /** No more answers will come. */
    void cancel() {
        open.values().forEach(question -> question.cancel(false));
    }
}
