package dev.lanyard.panel.past;

import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Past;
import dev.lanyard.panel.model.Format;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/**
 * One row of a history's timeline: a message, a line of a log or a mark.
 *
 * @param index its place among the rows of its moment
 * @param details all that the row has no room for
 * @param before for an error or a crash, the moment just before it
 */
record EventRow(
        Past.Moment at,
        int index,
        String source,
        String player,
        String text,
        String details,
        boolean problem,
        Optional<Past.Moment> before) {
    static final Comparator<EventRow> ORDER =
            Comparator.comparingLong((EventRow row) -> row.at.position()).thenComparingInt(EventRow::index);

    /** Marks come after the other rows of their moment. */
    private static final int MARK = Integer.MAX_VALUE;

    /** {@code failure} is the mark of its event, if that went wrong. */
    static EventRow of(Past.Row row, Optional<Past.Mark> failure) {
        Optional<Past.Moment> before = failure.map(Past.Mark::before);
        Exchange message = row.message();
        if (message != null) {
            String name = Format.name(message) + (message.ok() ? "" : " · " + message.outcome());
            return new EventRow(
                    row.at(),
                    row.index(),
                    Format.way(message),
                    message.player(),
                    name + " " + Format.withoutHeader(Format.clip(message.json(), 120)),
                    name + "\n" + message.json(),
                    !message.ok(),
                    before);
        }
        LogLine line = Objects.requireNonNull(row.line());
        String text = line.level() + " " + line.text();
        return new EventRow(
                row.at(),
                row.index(),
                "log",
                Objects.requireNonNullElse(line.player(), ""),
                firstLine(text),
                text + (line.stack() == null ? "" : "\n" + line.stack()),
                line.level().compareTo(Level.WARN) >= 0,
                before);
    }

    static EventRow of(Past.Mark mark) {
        return new EventRow(
                mark.at(),
                MARK,
                Format.word(mark.kind()),
                "",
                firstLine(mark.text()),
                mark.text(),
                isFailure(mark) || mark.kind() == Past.Mark.Kind.REPORT,
                isFailure(mark) ? Optional.of(mark.before()) : Optional.empty());
    }

    static boolean isFailure(Past.Mark mark) {
        return mark.kind() == Past.Mark.Kind.ERROR || mark.kind() == Past.Mark.Kind.CRASH;
    }

    boolean wentWrong() {
        return before.isPresent() || (problem && index < MARK);
    }

    Object key() {
        return List.of(at.position(), index, text);
    }

    private static String firstLine(String text) {
        return text.lines().findFirst().orElse("");
    }
}
