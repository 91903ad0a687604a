package dev.lanyard.supervisor.process;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.supervisor.loop.SupervisorLoop;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/**
 * A process that is sent numbered questions, and may never answer: a child, or another supervisor. Any thread may use it.
 *
 * @param <R> its figures
 */
public abstract class Peer<R> {
    private final SupervisorLoop loop;
    private final Duration pollPatience;
    private final Map<Long, CompletableFuture<Reply>> open = new ConcurrentHashMap<>();
    private final AtomicLong numbers = new AtomicLong();
    private volatile @Nullable R report;
    private volatile boolean silent;

    protected Peer(SupervisorLoop loop, Duration pollPatience) {
        this.loop = loop;
        this.pollPatience = pollPatience;
    }

    protected abstract void sendAsk(long number, Command command);

    protected abstract void sendPoll(long number);

    /** What to tell the user when a command has got no answer. */
    protected abstract String whyUnanswered(Duration patience);

    /** Completes with a refusal if no answer comes in time. */
    public final CompletableFuture<Reply> ask(Command command, Duration patience) {
        return question(number -> sendAsk(number, command), patience)
                .exceptionally(failure -> Reply.refused(whyUnanswered(patience)));
    }

    /** Asks for a fresh {@link #report}. A process that missed the last poll is not waited for until it answers again. */
    public final CompletableFuture<Void> poll() {
        CompletableFuture<Void> over = question(this::sendPoll, pollPatience)
                .handle((answer, failure) -> silent = failure != null)
                .thenRun(() -> {});
        return silent ? CompletableFuture.completedFuture(null) : over;
    }

    /** The latest figures, however old. */
    public final Optional<R> report() {
        return Optional.ofNullable(report);
    }

    protected final void answered(long number, Reply reply) {
        silent = false;
        CompletableFuture<Reply> question = open.remove(number);
        if (question != null) {
            question.complete(reply);
        }
    }

    protected final void reported(long number, R fresh) {
        report = fresh;
        answered(number, Reply.done(""));
    }

    /** No more answers will come. */
    public final void gone() {
        open.keySet().forEach(this::giveUp);
    }

    private CompletableFuture<Reply> question(LongConsumer send, Duration patience) {
        long number = numbers.incrementAndGet();
        CompletableFuture<Reply> answer = new CompletableFuture<>();
        open.put(number, answer);
        send.accept(number);
        loop.after(patience, () -> giveUp(number));
        return answer;
    }

    private void giveUp(long number) {
        CompletableFuture<Reply> question = open.remove(number);
        if (question != null) {
            question.cancel(false);
        }
    }
}
