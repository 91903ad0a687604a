package dev.lanyard.tools.cli;

import dev.lanyard.admin.Past;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.engine.replay.Cursor;
import dev.lanyard.link.logs.LogText;
import dev.lanyard.tools.replay.LocalPast;
import dev.lanyard.tools.replay.PastSource;
import java.io.Console;
import java.io.PrintStream;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Objects;
import java.util.concurrent.CompletionException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options with which {@code lanyard replay} looks into a recording, on the code that ran. */
final class LookOptions {
    @Option(
            names = "--at",
            paramLabel = "SECONDS",
            description = "Prints the state at this game time. A negative one counts back from the end.")
    private @Nullable BigDecimal at;

    @Option(
            names = "--watch",
            paramLabel = "PATH",
            description = "Prints each change of the values at a path, such as Players/*/Purse/gold.")
    private @Nullable String watch;

    @Option(
            names = "--when",
            paramLabel = "CONDITION",
            description = "With --watch: only changes to a value that meets this, such as \"< 0\".")
    private String when = "";

    @Option(
            names = "--trust",
            description = "Agrees to run the recording's code, even if it is from elsewhere or has side effects.")
    private boolean trust;

    boolean isAskedFor() {
        if (watch == null && !when.isEmpty()) {
            throw new ProblemException("--when needs --watch.", "Name the path whose values it is about.");
        } else if (watch != null && at != null) {
            throw new ProblemException("--at and --watch do not go together.", "Leave one out.");
        }
        return at != null || watch != null;
    }

    /** {@code named} says that the user has named a game, whose code then stands in for any that is not trusted. */
    int run(PastSource source, boolean named) {
        PrintStream out = System.out;
        // What the game's code prints must not get into the answer.
        System.setOut(System.err);
        try (LocalPast past = new LocalPast(source)) {
            if (trust) {
                past.agree();
            } else if (named && past.replaceUntrusted()) {
                System.err.println(
                        "The recording's own code is from elsewhere, so the game's is used. --trust runs the recording's.");
            }
            Past.Span span = past.span();
            if (span.question() != null) {
                askToAgree(span.question());
                past.agree();
            }
            if (watch != null) {
                printChanges(past, watch, out);
            } else if (at != null) {
                printState(past, span, at, out);
            }
            return 0;
        } finally {
            System.setOut(out);
        }
    }

    @SuppressWarnings("SystemConsoleNull") // Only Java 22 to 24 have a console without a terminal.
    static void askToAgree(String question) {
        Console console = System.console();
        String answer = console == null ? null : console.readLine("%s%nGo on? [y/N] ", LogText.spelledOut(question));
        if (answer == null || !answer.strip().matches("(?i)y(es)?")) {
            throw new ProblemException(question, "Add --trust to agree to that.");
        }
    }

    /** The moment that {@code --at} names, in a recording that ends at {@code last}. */
    static Past.Moment momentAt(BigDecimal seconds, Past.Moment last, LongFunction<Past.Moment> atGameTime) {
        long millis = Math.round(seconds.doubleValue() * 1000);
        long wanted = seconds.signum() < 0 ? last.gameMillis() + millis : millis;
        Past.Moment moment = atGameTime.apply(wanted);
        if (wanted < moment.gameMillis()) {
            throw new ProblemException(
                    "The recording begins at " + seconds(moment.gameMillis()) + " of game time, and ends at "
                            + seconds(last.gameMillis()) + ".",
                    "Name a time between those.");
        } else if (wanted > moment.gameMillis() && moment.equals(last)) {
            System.err.println("The recording's last event is at " + seconds(moment.gameMillis()) + ".");
        }
        return moment;
    }

    private static void printState(LocalPast past, Past.Span span, BigDecimal seconds, PrintStream out) {
        Past.Moment moment = momentAt(seconds, span.last(), past::atGameTime);
        out.println(past.state(moment.position()));
        Past.Moment differs = past.differenceBefore(moment.position());
        if (differs != null) {
            System.err.println(seconds(differs.gameMillis()) + ": " + Cursor.DIFFERS);
        }
    }

    private void printChanges(Past past, String path, PrintStream out) {
        AtomicBoolean any = new AtomicBoolean();
        try {
            past.changes(path, when, changes -> {
                        any.set(true);
                        out.println(changes.stream()
                                .map(LookOptions::describe)
                                .collect(Collectors.joining(System.lineSeparator())));
                    })
                    .join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
        if (!any.get()) {
            System.err.println(when.isBlank() ? "It never changed." : "It never was " + when.strip() + ".");
        }
    }

    private static String describe(Past.ValueChange change) {
        return LogText.spelledOut(String.join(
                "  ",
                seconds(change.at().gameMillis()),
                change.path(),
                Objects.requireNonNullElse(change.before(), "(none)") + " -> "
                        + Objects.requireNonNullElse(change.after(), "(none)"),
                change.player().isEmpty() ? "-" : change.player(),
                change.method().isEmpty() ? "-" : change.method(),
                change.message()));
    }

    static String seconds(long gameMillis) {
        return String.format(Locale.ROOT, "%.3f s", gameMillis / 1000.0);
    }
}
