package dev.lanyard.admin;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A recording, or the running game's own history, in which any moment can be opened. Any thread may call it. Methods that
 * return no future block, and throw {@link ProblemException} if they cannot answer.
 *
 * <p>A <i>position</i> names the moment just after one event, or the start of a segment. Positions grow with every event,
 * also through a rewind, but have gaps. One that names no moment stands for the last before it, or else for the first.
 */
public interface Past extends AutoCloseable {
    /** Opens a history, without running any of its code. It blocks, and throws {@link ProblemException}. */
    interface Opener {
        Past recording(Path file);

        /** The newest journal in a data folder, whether or not its game is running. */
        Past journal(Path data);
    }

    /** {@code epochMillis} is the time of day, which a rewind does not put back. */
    record Moment(long position, long gameMillis, long epochMillis) {}

    /**
     * What there is to look at.
     *
     * @param journal the number of the journal, or 0 for a recording. When it changes, earlier positions mean nothing.
     * @param marks oldest first
     * @param question what the user has to {@link #agree} to before anything but this span can be had; null if nothing
     */
    record Span(
            long journal,
            Moment first,
            Moment last,
            List<Mark> marks,
            @Nullable String question) {}

    /** {@code before} is the moment just before the event. One that never ended is not run, so both have one state. */
    record Mark(Kind kind, Moment at, Moment before, String text) {
        public enum Kind {
            ERROR,
            REPORT,
            RELOAD,
            JOIN,
            CRASH,
            REWIND
        }
    }

    enum Step {
        EVENT,
        /** To just after a tick or a timer. */
        TICK
    }

    /**
     * A message or a line of a log, with exactly one of the two.
     *
     * @param at the moment just after its event
     * @param index its place among the rows of that moment
     */
    record Row(
            Moment at,
            int index,
            @Nullable Exchange message,
            @Nullable LogLine line) {}

    /**
     * One change of a value.
     *
     * @param at the moment just after the event that made it
     * @param before as JSON; null if the value did not exist
     * @param after as JSON; null if it no longer does
     * @param player whose event it was; empty if nobody's
     * @param method the one that made the change; empty if none of the game's did
     * @param message the request with its body, or else what kind of event it was
     */
    record ValueChange(
            Moment at,
            String path,
            @Nullable String before,
            @Nullable String after,
            String player,
            String method,
            String message) {}

    /** Reads what a journal has gained and shed since the last call. Nothing else does, so call it about once a second. */
    Span span();

    /** The user has said yes to the span's question. */
    void agree();

    Moment moment(long position);

    /** The last moment that is not after this time of day. */
    Moment atTimeOfDay(long epochMillis);

    /** The last moment that is not after this game time. Of one that a rewind has made happen twice, the later. */
    Moment atGameTime(long gameMillis);

    /** Backwards if {@code count} is negative. It stops at either end. */
    Moment step(long position, Step step, int count);

    /** The state, as the reply to {@link Command.State} has it. */
    String state(long position);

    /** What a player's client had: each view's JSON, by its name. It is empty if they were not there. */
    Map<String, String> views(long position, String player);

    /**
     * The rows around a moment, oldest first. A call with another search cuts short those that are under way.
     *
     * @param search text that a row must have, in any case; empty for all rows
     * @param before at most so many from that moment or earlier
     * @param after at most so many from later ones
     */
    List<Row> rows(long position, String search, int before, int after);

    /**
     * Finds each change of the values at a path, oldest first, and hands them over in batches on another thread. Cancelling
     * the future ends the search; it fails with a {@link ProblemException}.
     *
     * @param path the State page's, in which {@code *} is any one step
     * @param condition empty, or what a new value must meet: one of {@code < <= > >= = !=}, and a number or a text
     */
    CompletableFuture<Void> changes(String path, String condition, Consumer<List<ValueChange>> found);

    /**
     * Starts a replay that waits just before the event that led to this moment, and runs it when a debugger has attached.
     * It replaces the one before, and ends with this history.
     *
     * @return the debugger's port on loopback
     */
    int debug(long position);

    /**
     * Writes a JUnit test into a game's folder that replays up to and including this moment's event.
     *
     * @return the test's source file
     */
    Path saveAsTest(long position, Path game);

    @Override
    void close();
}
