package dev.lanyard.admin;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The outcome of a {@link Command}: its result, or one sentence on why it failed.
 *
 * @param detail for the commands that say they have one
 */
public record Reply(boolean ok, String text, @Nullable Detail detail) {
    public static Reply done(String text) {
        return new Reply(true, text, null);
    }

    public static Reply refused(String text) {
        return new Reply(false, text, null);
    }

    /** A refusal that {@link Command.Anyway} would overrule. */
    public static Reply refused(Problem obstacle) {
        return new Reply(false, String.join("\n", obstacle.lines()), new Detail.Obstacle(obstacle));
    }

    public static Reply with(Detail detail) {
        return new Reply(true, "", detail);
    }

    public Optional<Problem> obstacle() {
        return detail instanceof Detail.Obstacle found ? Optional.of(found.problem()) : Optional.empty();
    }
}
