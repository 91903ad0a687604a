package dev.lanyard.link.control;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.Reply;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The supervisor, as a child process sees it. */
public interface Parent {
    /** Waits for the next message. At the end of standard input, it is {@link ToChild.Stop} every time. */
    ToChild next();

    /** Queues a message behind the log lines so far. It never blocks, and any thread may call it. */
    void send(FromChild message);

    /** Sends the reply to a command once there is one. A failure is sent as a refusal. */
    @SuppressWarnings("FutureReturnValueIgnored")
    default void answer(ToChild.Ask ask, CompletableFuture<Reply> outcome) {
        outcome.exceptionally(failure -> Reply.refused(
                        String.valueOf(requireNonNull(failure.getCause()).getMessage())))
                .thenAccept(reply -> send(new FromChild.Answer(ask.number(), reply)));
    }

    /** Whether standard input has ended, which means that the supervisor is gone. */
    boolean isGone();

    /** Heap and buffer memory that this process uses. */
    long memoryBytes();

    /** Names the player whom the calling thread's log lines are about, unless a line has its own "player" value. */
    void attributeLogs(Supplier<@Nullable String> player);

    /** Sends what is queued, and ends the process even if a shutdown hook blocks. */
    void exit(int status);
}
