package dev.lanyard.panel.model;

import dev.lanyard.admin.Exchange;
import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Pattern;

/** Figures as people read them. */
public final class Format {
    /** Stands for a figure that there is none of. */
    public static final String NONE = "–";

    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss").withZone(ZoneId.systemDefault());
    private static final DateTimeFormatter PRECISE_TIME =
            DateTimeFormatter.ofPattern("HH:mm:ss.SSS").withZone(ZoneId.systemDefault());

    private static final DateTimeFormatter DAY_AND_TIME =
            DateTimeFormatter.ofPattern("d MMM HH:mm:ss", Locale.ENGLISH).withZone(ZoneId.systemDefault());

    private static final Pattern HEADER = Pattern.compile("\\{\"pid\":-?\\d+(,\"retCode\":0\\b)?,?");

    private Format() {}

    public static String count(long number) {
        // Most counts are small, and a formatter is slow for a figure that is written again at every reading.
        return number >= 0 && number < 1000 ? Long.toString(number) : String.format(Locale.ROOT, "%,d", number);
    }

    /** Such as "1 player" or "2 players". */
    public static String count(long number, String noun) {
        return count(number) + " " + noun + (number == 1 ? "" : "s");
    }

    /** A number in a few characters, such as "7", "1.2k" or "35M". */
    public static String compact(double number) {
        return scaled((double) Math.round(number), 1000, "", "k", "M", "G");
    }

    /** One of the game's own numbers, to four digits. */
    public static String figure(double number) {
        return Math.abs(number) >= 1e5
                ? (number < 0 ? "-" : "") + compact(Math.abs(number))
                : BigDecimal.valueOf(number)
                        .round(new MathContext(Math.abs(number) >= 1e4 ? 5 : 4))
                        .stripTrailingZeros()
                        .toPlainString();
    }

    /** In seconds, as the command line takes it. */
    public static String gameTime(long millis) {
        return BigDecimal.valueOf(millis, 3).toPlainString() + " s";
    }

    public static String rate(double perSecond) {
        return compact(perSecond) + "/s";
    }

    public static String bytes(double bytes) {
        return scaled((double) Math.round(bytes), 1024, " B", " KB", " MB", " GB", " TB");
    }

    public static String byteRate(double perSecond) {
        return bytes(perSecond) + "/s";
    }

    public static String nanos(double nanos) {
        return nanos <= 0 ? NONE : scaled(nanos, 1000, " ns", " µs", " ms", " s");
    }

    public static String percent(double share) {
        return Math.round(share * 100) + "%";
    }

    public static String duration(long millis) {
        Duration time = Duration.ofMillis(millis);
        if (time.toHours() > 0) {
            return time.toHours() + "h " + time.toMinutesPart() + "m";
        }
        return time.toMinutes() > 0 ? time.toMinutes() + " min" : time.toSeconds() + " s";
    }

    public static String time(long epochMillis) {
        return TIME.format(Instant.ofEpochMilli(epochMillis));
    }

    public static String preciseTime(long epochMillis) {
        return PRECISE_TIME.format(Instant.ofEpochMilli(epochMillis));
    }

    public static String dayAndTime(long epochMillis) {
        return DAY_AND_TIME.format(Instant.ofEpochMilli(epochMillis));
    }

    /** Leaves out the id and the code of success that a message's JSON starts with, for a row that has little room. */
    public static String withoutHeader(String text) {
        return HEADER.matcher(text).replaceFirst("{");
    }

    public static String way(Exchange message) {
        return message.incoming() ? "→ in" : "← out";
    }

    /** Such as "Cast (3)". */
    public static String name(Exchange message) {
        return message.type().isEmpty() ? "Id " + message.id() : message.type() + " (" + message.id() + ")";
    }

    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    public static String title(Enum<?> constant) {
        return constant.name().charAt(0) + word(constant).substring(1);
    }

    /** Cuts a text that would take too long to lay out. */
    public static String clip(String text, int length) {
        return text.length() <= length ? text : text.substring(0, length) + "…";
    }

    private static String scaled(double number, int step, String... units) {
        int unit = 0;
        while (number >= 999.5 && unit < units.length - 1) {
            number /= step;
            unit++;
        }
        long tenths = Math.round(number * 10);
        boolean whole = tenths >= 1000 || tenths % 10 == 0;
        return (whole ? String.valueOf(Math.round(number)) : tenths / 10 + "." + tenths % 10) + units[unit];
    }
}
