package dev.lanyard.panel.recordings;

import dev.lanyard.admin.BugReport;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Timeline;
import dev.lanyard.panel.model.Format;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;

/**
 * One row of a timeline.
 *
 * @param number tells it from an equal one
 * @param source a message's direction, or whose log this is
 * @param json a message's body; empty for a line of a log
 * @param full all that the row has no room for
 */
record Moment(
        int number,
        long time,
        Kind kind,
        String source,
        String player,
        String text,
        boolean problem,
        String json,
        String full) {
    enum Kind {
        RECEIVED,
        SENT,
        LOG
    }

    /** Messages and both logs in time order, ending with the report itself. */
    static List<Moment> merge(BugReport report, Timeline timeline) {
        List<Moment> all = new ArrayList<>();
        for (Exchange message : timeline.messages()) {
            all.add(new Moment(
                    all.size(),
                    message.time(),
                    message.incoming() ? Kind.RECEIVED : Kind.SENT,
                    Format.way(message),
                    message.player(),
                    Format.name(message) + (message.ok() ? "" : " · " + message.outcome()),
                    !message.ok(),
                    message.json(),
                    message.ok() ? "" : message.outcome()));
        }
        for (LogLine line : timeline.serverLog()) {
            all.add(logged(
                    all.size(),
                    line.time(),
                    Format.word(line.source()) + " log",
                    Objects.requireNonNullElse(line.player(), ""),
                    line.level() + " " + line.text() + (line.stack() == null ? "" : "\n" + line.stack()),
                    line.level().compareTo(Level.WARN) >= 0));
        }
        for (Timeline.ClientLine line : timeline.clientLog()) {
            all.add(logged(all.size(), line.time(), "client log", report.source(), line.text(), false));
        }
        all.add(logged(all.size(), report.time(), "bug report", report.source(), report.note(), true));
        all.sort(Comparator.comparingLong(Moment::time));
        return List.copyOf(all);
    }

    private static Moment logged(int number, long time, String source, String player, String text, boolean problem) {
        return new Moment(
                number, time, Kind.LOG, source, player, text.lines().findFirst().orElse(""), problem, "", text);
    }
}
