package dev.lanyard.admin;

import java.util.List;
import java.util.stream.Stream;

/**
 * Why the server is not running, and what to do about it; each a sentence.
 *
 * @param errors the compiler's, if that is why
 */
public record Problem(String cause, String remedy, List<SourceNote> errors) {
    private static final int MAX_ERRORS = 50;

    public Problem(String cause, String remedy) {
        this(cause, remedy, List.of());
    }

    /** For one or more errors in a game's files, the first of which goes into the cause. */
    public static Problem among(String what, String remedy, List<SourceNote> errors) {
        return new Problem(
                what + first(errors) + (errors.size() == 1 ? "." : " (and " + (errors.size() - 1) + " more)."),
                remedy,
                errors.stream().limit(MAX_ERRORS).toList());
    }

    private static String first(List<SourceNote> errors) {
        return ": " + errors.get(0).toString().replaceFirst("\\.$", "");
    }

    /** The cause as it stands above a list of the errors, which is without the first of them. */
    public String heading() {
        int end = errors.isEmpty() ? -1 : cause.indexOf(first(errors));
        return end < 0 ? cause : cause.substring(0, end) + ".";
    }

    /** For a log or a terminal. The cause names only the first error, so several are listed before it. */
    public List<String> lines() {
        return Stream.concat(
                        errors.stream().filter(error -> errors.size() > 1).map(SourceNote::toString),
                        Stream.of(cause + " " + remedy))
                .toList();
    }
}
