package dev.lanyard.tools.cli;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Role;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.link.logs.LogFormat;
import dev.lanyard.link.logs.LogQueue;
import dev.lanyard.link.logs.LogText;
import java.io.File;
import java.io.PrintStream;
import java.time.Duration;
import java.util.List;
import picocli.CommandLine.Help.Ansi;

/** Prints the log on a thread of its own, because a terminal stops taking text while someone selects some. */
final class Terminal {
    private final LogQueue queue = new LogQueue();

    Terminal(PrintStream out) {
        Daemons.start("terminal", () -> print(out));
    }

    void show(List<LogLine> lines) {
        queue.addAll(lines);
    }

    void note(String text) {
        queue.add(warning(text));
    }

    void flush() {
        queue.awaitDrained(Duration.ofSeconds(1));
    }

    @SuppressWarnings("SystemConsoleNull") // Only Java 22 to 24 have a console without a terminal.
    static boolean isInteractive() {
        return System.console() != null;
    }

    private void print(PrintStream out) throws InterruptedException {
        LogFormat format = LogFormat.forTerminal(coloured());
        while (true) {
            queue.await();
            LogQueue.Batch batch = queue.take();
            StringBuilder text = new StringBuilder();
            batch.lines().forEach(line -> text.append(format.format(line)));
            if (batch.dropped() > 0) {
                text.append(format.format(warning(batch.dropped()
                        + " lines came faster than this terminal took them; they are in the log file.")));
            }
            out.print(text);
            out.flush();
        }
    }

    private static LogLine warning(String text) {
        return LogText.line(Role.SUPERVISOR, Level.WARN, null, text, null);
    }

    private static boolean coloured() {
        // On Windows picocli does not know Windows Terminal, and takes even a pipe in Git Bash for a terminal.
        boolean capable = File.separatorChar == '\\'
                ? isInteractive() && (System.getenv("WT_SESSION") != null || Ansi.AUTO.enabled())
                : Ansi.AUTO.enabled();
        return capable && System.getenv("NO_COLOR") == null && !"dumb".equals(System.getenv("TERM"));
    }
}
