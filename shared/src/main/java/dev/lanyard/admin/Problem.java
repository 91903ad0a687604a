package dev.lanyard.admin;

import java.util.List;
import java.util.stream.Stream;

/**
 * Why the server is not running, and what to do about it; each a sentence.
 *
 * @param errors the compiler's, if that is why
 */
public record Problem(String cause, String remedy, List<SourceNote> errors) {
    public Problem(String cause, String remedy) {
        this(cause, remedy, List.of());
    }

    /** For a log or a terminal. The cause names only the first error, so several are listed before it. */
    public List<String> lines() {
        return Stream.concat(
                        errors.stream().filter(error -> errors.size() > 1).map(SourceNote::toString),
                        Stream.of(cause + " " + remedy))
                .toList();
    }
}
