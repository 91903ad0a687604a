package dev.lanyard.supervisor;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Level;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.link.control.ControlCodec;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.ProcessTrees;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.link.logs.LineSplitter;
import dev.lanyard.settings.Settings;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** One child process and its pipes. No method waits for it, since it may be stuck or on a breakpoint. */
final class Child {
    private static final int MAX_UNSENT = 1024;
    static final Duration POLL_PATIENCE = Duration.ofSeconds(1);

    private final Role role;
    private final Settings settings;
    private final Process process;
    private final long startedNanos = System.nanoTime();
    private final BlockingQueue<ToChild> unsent = new LinkedBlockingQueue<>();
    private final Questions<FromChild> questions = new Questions<>();
    private final CompletableFuture<Integer> exit;
    private volatile FromChild.@Nullable Report report;
    /** A game in another language, which must not outlive the process that runs it. */
    private volatile List<ProcessHandle> spawned = List.of();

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
            ProcessTrees.kill(spawned);
            questions.cancel();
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

    /** The processes that do its work. The first is the one that stands for it. */
    List<ProcessHandle> handles() {
        List<ProcessHandle> foreign = spawned;
        return foreign.isEmpty() ? List.of(process.toHandle()) : foreign;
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
        return questions
                .ask(number -> offer(new ToChild.Ask(number, command)), patience)
                .handle((answer, failure) -> answer instanceof FromChild.Answer given
                        ? given.reply()
                        : Reply.refused(
                                isAlive()
                                        ? "The " + name + " did not answer within " + patience.toSeconds() + " s."
                                        : "The " + name + " process ended before it answered."));
    }

    /** Asks for a fresh {@link #report}. */
    CompletableFuture<Void> poll() {
        return questions.poll(number -> offer(new ToChild.Poll(number)), POLL_PATIENCE);
    }

    FromChild.@Nullable Report report() {
        return report;
    }

    void kill() {
        // Through the handle, which leaves the pipes open for what is still in them.
        ProcessTrees.kill(List.of(process.toHandle()));
    }

    private void offer(ToChild question) {
        if (unsent.size() < MAX_UNSENT) {
            send(question);
        }
    }

    private void write() throws InterruptedException {
        try (OutputStream pipe = process.getOutputStream()) {
            while (true) {
                ControlCodec.write(pipe, ToChild.class, unsent.take());
            }
        } catch (IOException ended) {
            unsent.clear();
        }
    }

    private void readMessages(MergedLog log, BiConsumer<Child, FromChild> heard) {
        LineSplitter raw = new LineSplitter(text -> log.log(role, Level.INFO, text));
        try (InputStream pipe = process.getInputStream()) {
            ControlCodec messages = new ControlCodec(pipe, raw);
            for (FromChild message; (message = messages.read(FromChild.class)) != null; ) {
                if (message instanceof FromChild.Logged logged) {
                    log.addAll(logged.lines());
                    log.addDropped(logged.dropped());
                } else if (message instanceof FromChild.Report fresh) {
                    report = fresh;
                    questions.answered(fresh.number(), fresh);
                } else if (message instanceof FromChild.Answer answer) {
                    questions.answered(answer.number(), answer);
                } else if (message instanceof FromChild.Spawned tree) {
                    spawned = tree.pids().stream()
                            .flatMap(pid -> ProcessHandle.of(pid).stream())
                            .toList();
                } else {
                    heard.accept(this, message);
                }
            }
        } catch (IOException e) {
            log.log(role, Level.WARN, "Its output cannot be read: " + e);
        }
        raw.endLine();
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
