package dev.lanyard.panel.model;

import dev.lanyard.admin.LogLine;
import java.util.Objects;

/**
 * A log line and its repeats.
 *
 * @param number its place in the log
 * @param line the latest of the repeats
 */
public record LogEntry(long number, LogLine line, long count) {
    /** The entry as it is copied. */
    public String text() {
        return Format.preciseTime(line.time()) + " " + Format.word(line.source()) + " " + line.level()
                + (line.player() == null ? "" : " [" + line.player() + "]") + " " + line.text()
                + (count > 1 ? " (" + count + " times)" : "")
                + (line.stack() == null ? "" : "\n" + line.stack().stripTrailing());
    }

    boolean isRepeatedBy(LogLine next) {
        return line.text().equals(next.text())
                && line.source() == next.source()
                && line.level() == next.level()
                && Objects.equals(line.player(), next.player())
                && Objects.equals(line.stack(), next.stack());
    }

    int characters() {
        return line.text().length() + (line.stack() == null ? 0 : line.stack().length());
    }
}
