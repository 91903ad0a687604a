package dev.lanyard.supervisor.process;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.Role;
import dev.lanyard.link.control.ControlCodec;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.control.FromChild;
import dev.lanyard.link.control.ProcessTrees;
import dev.lanyard.link.control.ToChild;
import dev.lanyard.link.logs.LineSplitter;
import dev.lanyard.settings.Settings;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.supervisor.logs.MergedLog;
import dev.lanyard.supervisor.loop.SupervisorLoop;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.BiConsumer;

/** A child that is a real process, with control messages on its standard input and output. */
public final class PipedChild extends Child {
    private static final int MAX_UNSENT = 1024;

    private final Process process;
    private final BlockingQueue<ToChild> unsent = new LinkedBlockingQueue<>();
    /** The processes of an external game, which must not outlive the child that runs them. */
    private volatile List<ProcessHandle> spawned = List.of();

    PipedChild(
            Role role,
            Settings settings,
            Process process,
            SupervisorLoop loop,
            MergedLog log,
            BiConsumer<Child, FromChild> heard) {
        super(role, settings, loop);
        this.process = process;
        String name = role.name().toLowerCase(Locale.ROOT);
        Thread writer = Daemons.start(name + "-in", this::write);
        Thread out = Daemons.start(name + "-out", () -> readMessages(log, heard));
        Thread err = Daemons.start(name + "-err", () -> readErrors(log));
        Daemons.start(name + "-exit", () -> {
            int status = process.waitFor();
            writer.interrupt();
            // Its last output is read before its exit is told.
            // A process that it started may keep the pipes open, hence the limits.
            out.join(2000);
            err.join(200);
            ProcessTrees.kill(spawned);
            exited(status);
        });
    }

    /** Starts each child in a JVM of its own. */
    public static Starter starter(Launch launch, SupervisorLoop loop, MergedLog log) {
        return (role, settings, heard) -> new PipedChild(
                role, settings, ChildJvm.of(role, launch, settings).start(), loop, log, heard);
    }

    @Override
    public List<ProcessHandle> handles() {
        List<ProcessHandle> external = spawned;
        return external.isEmpty() ? List.of(process.toHandle()) : external;
    }

    @Override
    protected boolean isAlive() {
        return process.isAlive();
    }

    /** Questions do not pile up for a process that has stopped reading; they time out. */
    @Override
    protected void send(ToChild message) {
        boolean question = message instanceof ToChild.Ask || message instanceof ToChild.Poll;
        if (!question || unsent.size() < MAX_UNSENT) {
            unsent.add(message);
        }
    }

    @Override
    protected void kill() {
        // Through the handle, which leaves the pipes open for what is still in them.
        ProcessTrees.kill(List.of(process.toHandle()));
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
        LineSplitter raw = new LineSplitter(text -> log.log(role(), Level.INFO, text));
        try (InputStream pipe = process.getInputStream()) {
            ControlCodec messages = new ControlCodec(pipe, raw);
            for (FromChild message; (message = messages.read(FromChild.class)) != null; ) {
                if (message instanceof FromChild.Logged logged) {
                    log.addAll(logged.lines());
                    log.addDropped(logged.dropped());
                } else if (message instanceof FromChild.Report fresh) {
                    reported(fresh.number(), fresh);
                } else if (message instanceof FromChild.Answer answer) {
                    answered(answer.number(), answer.reply());
                } else if (message instanceof FromChild.Spawned tree) {
                    spawned = tree.pids().stream()
                            .flatMap(pid -> ProcessHandle.of(pid).stream())
                            .toList();
                } else {
                    heard.accept(this, message);
                }
            }
        } catch (IOException e) {
            log.log(role(), Level.WARN, "Its output cannot be read: " + e);
        }
        raw.endLine();
    }

    private void readErrors(MergedLog log) {
        LineSplitter raw = new LineSplitter(text -> log.log(role(), Level.WARN, text));
        try (InputStream pipe = process.getErrorStream()) {
            pipe.transferTo(raw);
        } catch (IOException e) {
            log.log(role(), Level.WARN, "Its error output cannot be read: " + e);
        }
        raw.endLine();
    }
}
