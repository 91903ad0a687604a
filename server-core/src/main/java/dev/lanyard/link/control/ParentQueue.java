package dev.lanyard.link.control;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Role;
import dev.lanyard.link.logs.LogFiles;
import dev.lanyard.link.logs.LogQueue;
import dev.lanyard.link.logs.LogText;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/** What a child has yet to tell the supervisor, and the thread that writes it. */
final class ParentQueue {
    private final Role role;
    private final OutputStream pipe;
    private final LogQueue lines = new LogQueue();

    /** Bounded by the supervisor's questions, since all but a few messages are answers. */
    private final Queue<FromChild> messages = new ConcurrentLinkedQueue<>();

    private volatile @Nullable LogFiles unsupervised;

    ParentQueue(Role role, OutputStream pipe) {
        this.role = role;
        this.pipe = pipe;
    }

    /** Says where the log goes once the supervisor is gone. */
    void configure(ToChild.Configure configure) {
        String name = role.name().toLowerCase(Locale.ROOT) + "-unsupervised";
        unsupervised = new LogFiles(Path.of(configure.data()), name, configure.settings());
    }

    void log(LogLine line) {
        lines.add(line);
    }

    void send(FromChild message) {
        messages.add(message);
        lines.wake();
    }

    void flush(Duration patience) {
        lines.awaitDrained(patience);
    }

    void run() throws InterruptedException {
        while (true) {
            lines.await();
            // Counted before the lines are taken, so that each message goes behind the lines logged before it.
            int due = messages.size();
            LogQueue.Batch batch = lines.take();
            if (!batch.lines().isEmpty() || batch.dropped() > 0) {
                write(new FromChild.Logged(batch.lines(), batch.dropped()));
            }
            for (int i = 0; i < due; i++) {
                write(messages.remove());
            }
        }
    }

    private void write(FromChild message) {
        try {
            ControlCodec.write(pipe, FromChild.class, message);
        } catch (IOException supervisorGone) {
            if (message instanceof FromChild.Logged logged) {
                keep(logged.lines());
            } else if (message instanceof FromChild.Step step) {
                Level level = step.missedDeadline() ? Level.ERROR : Level.INFO;
                keep(List.of(LogText.line(role, level, null, step.description(), null)));
            }
        }
    }

    private void keep(List<LogLine> unsent) {
        LogFiles files = unsupervised;
        try {
            if (files != null) {
                files.write(unsent.stream().map(LogText::spelledOut).toList());
            }
        } catch (IOException nobodyLeftToTell) {
            unsupervised = null;
        }
    }
}
