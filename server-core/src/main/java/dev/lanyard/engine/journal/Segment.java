package dev.lanyard.engine.journal;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A stretch of a journal, which its files are named after: {@code .log} has its blocks and {@code .checkpoint} the state
 * at its start, until both are packed into {@code .gz} as a recording has them.
 *
 * @param journal its journal's number, and folder
 * @param position where it begins in the stream
 * @param since when it began, in milliseconds since the epoch
 * @param build the id of the code that ran
 */
public record Segment(long journal, long position, long since, Start start, String build) {
    /** How a segment begins. */
    public enum Start {
        /** With a checkpoint of the world that the one before ends in. */
        CHECKPOINT,
        /** With a checkpoint that does not follow from the one before: the journal's first, or that of a reload. */
        CODE,
        /** With the checkpoint of an earlier moment, which the game has been put back to. */
        REWIND,
        /** Without one, where a recovered game went on. */
        RECOVERY;

        /** Whether a replay of the segment before cannot go on into this one. */
        public boolean isBreak() {
            return this == CODE || this == REWIND;
        }
    }

    private static final Pattern NAME = Pattern.compile(
            "(\\d{1,18})/(\\d{1,18})-(\\d{1,18})-(checkpoint|code|rewind|recovery)-(\\w+)\\.(log|checkpoint|gz)");

    /** The builds that these files' segments ran on. */
    public static Set<String> buildsOf(List<String> names) {
        return names.stream()
                .map(NAME::matcher)
                .filter(Matcher::matches)
                .map(name -> name.group(5))
                .collect(Collectors.toSet());
    }

    /** Those of one journal, oldest first. */
    static List<Segment> among(List<String> names, long journal) {
        return names.stream()
                .map(NAME::matcher)
                .filter(Matcher::matches)
                .map(name -> new Segment(
                        Long.parseLong(name.group(1)),
                        Long.parseLong(name.group(2)),
                        Long.parseLong(name.group(3)),
                        Start.valueOf(name.group(4).toUpperCase(Locale.ROOT)),
                        name.group(5)))
                .filter(segment -> segment.journal == journal)
                .distinct()
                .sorted(Comparator.comparingLong(Segment::position))
                .toList();
    }

    public boolean checkpointed() {
        return start != Start.RECOVERY;
    }

    String log() {
        return name() + ".log";
    }

    String checkpoint() {
        return name() + ".checkpoint";
    }

    String packed() {
        return name() + ".gz";
    }

    List<String> files() {
        return List.of(checkpoint(), log(), packed());
    }

    private String name() {
        return journal + "/" + position + "-" + since + "-" + start.name().toLowerCase(Locale.ROOT) + "-" + build;
    }
}
