package dev.lanyard.link.control;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.link.logs.LogText;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.management.BufferPoolMXBean;
import java.lang.management.ManagementFactory;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A child's end of the channel, on its standard input and output. */
public final class ParentPipe implements Parent {
    private static final Duration FLUSH = Duration.ofSeconds(2);
    private static final Duration HOOKS = Duration.ofSeconds(1);
    private static final int MAX_UNREAD = 256;
    private static final int ORPHAN_GRACE_SECONDS = 5;

    private final ParentQueue outbox;
    private final LogCapture capture;
    private final BlockingQueue<ToChild> inbox = new LinkedBlockingQueue<>();
    private volatile boolean gone;
    private volatile boolean exiting;
    private volatile int exitStatus = 1;

    private ParentPipe(Role role) {
        outbox = new ParentQueue(role, new FileOutputStream(FileDescriptor.out));
        capture = new LogCapture(role, this::log);
    }

    /** Takes over this process's standard streams, logging and signals. Call it once, first thing in {@code main}. */
    public static Parent open(Role role) {
        ignoreSignals();
        if (File.separatorChar == '\\') {
            // Windows wakes a waiting thread only every 15.6 ms, too coarse for ticks. While a thread sleeps for a time
            // that is no multiple of 10 ms, the JVM has it do so every millisecond.
            Daemons.start("fine-timer", () -> Thread.sleep(Long.MAX_VALUE));
        }
        ParentPipe parent = new ParentPipe(role);
        parent.capture.install();
        InputStream pipe = System.in;
        System.setIn(InputStream.nullInputStream());
        Daemons.start("control-out", parent.outbox::run);
        Daemons.start("control-in", () -> parent.listen(pipe));
        Runtime.getRuntime().addShutdownHook(new Thread(parent::beforeExit, "control-exit"));
        return parent;
    }

    @Override
    public ToChild next() {
        try {
            ToChild message = gone ? inbox.poll() : inbox.take();
            return message == null ? new ToChild.Stop() : message;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new ToChild.Stop();
        }
    }

    @Override
    public void send(FromChild message) {
        outbox.send(message);
    }

    @Override
    public boolean isGone() {
        return gone;
    }

    @Override
    public long memoryBytes() {
        long bytes = Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
        for (BufferPoolMXBean pool : ManagementFactory.getPlatformMXBeans(BufferPoolMXBean.class)) {
            bytes += pool.getMemoryUsed();
        }
        return bytes;
    }

    @Override
    public void attributeLogs(Supplier<@Nullable String> player) {
        capture.attribute(player);
    }

    @Override
    public void exit(int status) {
        exitStatus = status;
        Runtime.getRuntime().exit(status);
    }

    private void log(LogLine line) {
        outbox.log(line);
        if (exiting) {
            // The process ends with its last shutdown hook, so a hook's line cannot be left in the queue.
            outbox.flush(FLUSH);
        }
    }

    private void listen(InputStream pipe) throws InterruptedException {
        Settings settings = null;
        ControlCodec messages = new ControlCodec(pipe, OutputStream.nullOutputStream());
        try {
            for (ToChild message; (message = messages.read(ToChild.class)) != null; ) {
                if (message instanceof ToChild.Configure configure) {
                    settings = configure.settings();
                    capture.level(LogText.level(settings));
                    outbox.configure(configure);
                }
                accept(message);
            }
        } catch (IOException e) {
            capture.log(Level.ERROR, null, "The supervisor cannot be heard: " + e, null);
        }
        if (settings != null) {
            gone = true;
            inbox.add(new ToChild.Stop());
            // Nobody is left to kill this process if its own shutdown hangs.
            ProcessClock.SYSTEM.sleep(Duration.ofSeconds(
                    settings.get(Keys.GAME_STOP_SECONDS) + settings.get(Keys.CLOSE_SECONDS) + ORPHAN_GRACE_SECONDS));
            capture.log(Level.ERROR, null, "The supervisor is gone and this process did not stop in time.", null);
        }
        exit(1);
    }

    private void accept(ToChild message) {
        boolean question = message instanceof ToChild.Poll || message instanceof ToChild.Ask;
        if (message instanceof ToChild.Ask ask && ask.command() instanceof Command.SetLogLevel set) {
            capture.level(set.level());
            send(new FromChild.Answer(ask.number(), Reply.done("The log level is set.")));
        } else if (!question || inbox.size() < MAX_UNREAD) {
            inbox.add(message);
        }
    }

    /** A shutdown hook, so that it also runs when game code calls {@code System.exit}. */
    private void beforeExit() {
        exiting = true;
        outbox.flush(FLUSH);
        Daemons.start("control-halt", () -> {
            Thread.sleep(HOOKS.toMillis());
            try {
                ShutdownHooks.awaited().ifPresent(this::nameBlockedHook);
            } finally {
                Runtime.getRuntime().halt(exitStatus);
            }
        });
        capture.endLines();
    }

    private void nameBlockedHook(Thread hook) {
        String stack =
                Arrays.stream(hook.getStackTrace()).map(frame -> "at " + frame).collect(Collectors.joining("\n"));
        String text = "The shutdown hook " + hook.getName() + " did not finish within " + HOOKS.toSeconds() + " s.";
        capture.log(Level.ERROR, null, text, stack);
    }

    /** Ctrl+C reaches the whole process group, and only the supervisor knows the order in which to stop. */
    private static void ignoreSignals() {
        for (String name : File.separatorChar == '\\' ? List.of("INT", "TERM") : List.of("INT", "TERM", "HUP")) {
            Signals.ignore(name);
        }
    }
}
