package dev.lanyard.link.logs;

import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Role;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** How a line looks in a file or a terminal. */
public final class LogFormat {
    private static final String DIM = "2";

    private final DateTimeFormatter clock;
    private final boolean coloured;

    private LogFormat(String timePattern, boolean coloured) {
        this.clock = DateTimeFormatter.ofPattern(timePattern, Locale.ROOT).withZone(ZoneId.systemDefault());
        this.coloured = coloured;
    }

    public static LogFormat forFile() {
        return new LogFormat("uuuu-MM-dd HH:mm:ss.SSS", false);
    }

    public static LogFormat forTerminal(boolean coloured) {
        return new LogFormat("HH:mm:ss.SSS", coloured);
    }

    /** The line and its line end. Its stack is indented, so that no part of it passes for a line of its own. */
    public String format(LogLine line) {
        StringBuilder out = new StringBuilder();
        column(out, DIM, clock.format(Instant.ofEpochMilli(line.time())), 0);
        column(out, colour(line.source()), line.source().name().toLowerCase(Locale.ROOT), 10);
        column(out, colour(line.level()), line.level().name(), 5);
        if (line.player() != null && !line.text().startsWith(line.player() + " ")) {
            column(out, "1", "[" + line.player() + "]", 0);
        }
        out.append(line.text()).append(System.lineSeparator());
        if (line.stack() != null) {
            line.stack().lines().forEach(part -> out.append("    ").append(part).append(System.lineSeparator()));
        }
        return out.toString();
    }

    private void column(StringBuilder out, String colour, String text, int width) {
        if (coloured) {
            out.append("\033[").append(colour).append('m').append(text).append("\033[0m");
        } else {
            out.append(text);
        }
        out.append(" ".repeat(Math.max(width - text.length(), 0) + 1));
    }

    private static String colour(Role source) {
        return switch (source) {
            case SUPERVISOR -> "35";
            case GATEWAY -> "36";
            case GAME -> "32";
            case BOTS -> "34";
        };
    }

    private static String colour(Level level) {
        return switch (level) {
            case DEBUG -> DIM;
            case INFO -> "39";
            case WARN -> "1;33";
            case ERROR -> "1;31";
        };
    }
}
