package dev.lanyard.supervisor;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Level;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.control.Daemons;
import dev.lanyard.control.FromChild;
import dev.lanyard.control.Messages;
import dev.lanyard.control.ToChild;
import dev.lanyard.logs.LineSplitter;
import dev.lanyard.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** One child process and its pipes. No method waits for it, since it may be stuck or on a breakpoint. */
final class Child {
    private static final int MAX_UNSENT = 1024;
    private static final Duration POLL_PATIENCE = Duration.ofSeconds(1);

    private final Role role;
    private final Settings settings;
    private final Process process;
    private final long startedNanos = System.nanoTime();
    private final BlockingQueue<ToChild> unsent = new LinkedBlockingQueue<>();
    private final Map<Long, CompletableFuture<FromChild>> questions = new ConcurrentHashMap<>();
    private final AtomicLong numbers = new AtomicLong();
    private final CompletableFuture<Integer> exit;
    private volatile FromChild.@Nullable Report report;
    private volatile boolean silent;

    /** {@code heard} gets the messages that are neither log lines nor answers, on a thread of this child. */
    Child(Role role, Settings settings, Process process, MergedLog log, BiConsumer<Child, FromChild> heard) {
        this.role = role;
        this.settings = settings;
        this.process = process;
        String name = role.name().toLowerCase(Locale.ROOT);
        Thread writer = Daemons.start(name + "-in", this::write);
        Thread out = Daemons.start(name + "-out", () -> readMessages(log, heard));
        Thread err = Daemons.start(name + "-err", () -> readErrors(log));
        exit = new CompletableFuture<>();
        Daemons.start(name + "-exit", () -> {
            int status = process.waitFor();
            writer.interrupt();
            // Its last words come first. A process that it started may keep the pipes open, hence the limit.
            out.join(2000);
            err.join(200);
            questions.values().forEach(question -> question.cancel(false));
            exit.complete(status);
        });
    }

    Role role() {
        return role;
    }

    /** Those that it was started with. */
    Settings settings() {
        return settings;
    }

    ProcessHandle handle() {
        return process.toHandle();
    }

    boolean isAlive() {
        return process.isAlive();
    }

    Duration age() {
        return Duration.ofNanos(System.nanoTime() - startedNanos);
    }

    /** Completes with the exit status, after all its messages have been heard. */
    CompletableFuture<Integer> exit() {
        return exit;
    }

    void send(ToChild message) {
        unsent.add(message);
    }

    CompletableFuture<Reply> ask(Command command, Duration patience) {
        String name = role.name().toLowerCase(Locale.ROOT);
        return question(number -> new ToChild.Ask(number, command), patience)
                .handle((answer, failure) -> answer instanceof FromChild.Answer given
                        ? given.reply()
                        : Reply.refused(
                                isAlive()
                                        ? "The " + name + " did not answer within " + patience.toSeconds() + " s."
                                        : "The " + name + " process ended before it answered."));
    }

    /** Asks for a fresh {@link #report}. A child that missed the last one is not waited for until it speaks again. */
    CompletableFuture<Void> poll() {
        CompletableFuture<Void> answered = question(ToChild.Poll::new, POLL_PATIENCE)
                .handle((answer, failure) -> silent = failure != null)
                .thenRun(() -> {});
        return silent ? CompletableFuture.completedFuture(null) : answered;
    }

    FromChild.@Nullable Report report() {
        return report;
    }

    void kill() {
        List<ProcessHandle> descendants = process.descendants().toList();
        // Through the handle, which leaves the pipes open for what is still in them.
        process.toHandle().destroyForcibly();
        descendants.forEach(ProcessHandle::destroyForcibly);
    }

    private CompletableFuture<FromChild> question(LongFunction<ToChild> message, Duration patience) {
        long number = numbers.incrementAndGet();
        CompletableFuture<FromChild> answer = new CompletableFuture<>();
        questions.put(number, answer);
        if (unsent.size() < MAX_UNSENT) {
            send(message.apply(number));
        }
        return answer.orTimeout(patience.toMillis(), TimeUnit.MILLISECONDS)
                .whenComplete((given, failure) -> questions.remove(number));
    }

    private void write() throws InterruptedException {
        try (OutputStream pipe = process.getOutputStream()) {
            while (true) {
                Messages.write(pipe, ToChild.class, unsent.take());
            }
        } catch (IOException ended) {
            unsent.clear();
        }
    }

    private void readMessages(MergedLog log, BiConsumer<Child, FromChild> heard) {
        LineSplitter raw = new LineSplitter(text -> log.log(role, Level.INFO, text));
        try (InputStream pipe = process.getInputStream()) {
            Messages messages = new Messages(pipe, raw);
            for (FromChild message; (message = messages.read(FromChild.class)) != null; ) {
                if (message instanceof FromChild.Logged logged) {
                    log.addAll(logged.lines());
                    log.addDropped(logged.dropped());
                } else if (message instanceof FromChild.Report fresh) {
                    report = fresh;
                    silent = false;
                    answered(fresh.number(), fresh);
                } else if (message instanceof FromChild.Answer answer) {
                    answered(answer.number(), answer);
                } else {
                    heard.accept(this, message);
                }
            }
        } catch (IOException e) {
            log.log(role, Level.WARN, "Its output cannot be read: " + e);
        }
        raw.endLine();
    }

    private void answered(long number, FromChild answer) {
        CompletableFuture<FromChild> question = questions.get(number);
        if (question != null) {
            question.complete(answer);
        }
    }

    private void readErrors(MergedLog log) {
        LineSplitter raw = new LineSplitter(text -> log.log(role, Level.WARN, text));
        try (InputStream pipe = process.getErrorStream()) {
            pipe.transferTo(raw);
        } catch (IOException e) {
            log.log(role, Level.WARN, "Its error output cannot be read: " + e);
        }
        raw.endLine();
    }
}
