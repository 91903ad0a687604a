package dev.lanyard.tools.replay;

import dev.lanyard.admin.BugReport;
import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Past;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Timeline;
import dev.lanyard.api.Row;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.engine.replay.ChangeSearch;
import dev.lanyard.engine.replay.Cursor;
import dev.lanyard.engine.replay.PastIndex;
import dev.lanyard.engine.replay.RowSearch;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.storage.journal.BuildsThatRan;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A history whose code runs in this process. Callers take turns, and a long search gives way between its parts. */
public final class LocalPast implements Past {
    /** A replay of so many events takes a few milliseconds. */
    private static final int SNAPSHOT_EVERY = 1000;

    private static final long BATCH_NANOS = TimeUnit.MILLISECONDS.toNanos(100);

    private final PastSource source;
    private final BuildsThatRan builds;
    private final ReportMarks reports;
    private final DebugProcess debugged = new DebugProcess();

    /** Fair, so that a seek waits for one part of a search and not for all of it. */
    private final ReentrantLock turn = new ReentrantLock(true);

    private Opened opened;

    /** Read when first needed, so that opening need not wait for it. */
    private @Nullable List<LogLine> otherLines;

    /** All that belongs to one recording or journal. */
    private final class Opened {
        final long journal;
        final PastIndex index;
        final Cursor cursor;

        /** Without snapshots, since it has to know what each player was last sent. */
        final Cursor viewer;

        @Nullable
        RowSearch search;

        Opened(long journal) {
            this.journal = journal;
            index = source.index(journal);
            cursor = new Cursor(index, builds, SNAPSHOT_EVERY);
            viewer = new Cursor(index, builds);
        }
    }

    /** It runs none of the game's code yet. Throws {@link ProblemException}. */
    public LocalPast(PastSource source) {
        this.source = source;
        reports = new ReportMarks(source);
        builds = source.builds();
        try {
            opened = new Opened(source.journal());
        } catch (ProblemException e) {
            builds.close();
            throw e;
        }
    }

    private static List<LogLine> linesOf(RecordingFile file) {
        BugReport report = file.report();
        Timeline timeline = file.timeline();
        List<LogLine> lines = new ArrayList<>(timeline.serverLog());
        timeline.clientLog()
                .forEach(line -> lines.add(new LogLine(
                        line.time(), Role.GAME, Level.INFO, report.source(), "Client log: " + line.text(), null)));
        lines.add(new LogLine(
                report.time(), Role.GAME, Level.WARN, report.source(), "Bug report: " + report.note(), null));
        lines.sort(Comparator.comparingLong(LogLine::time));
        return lines;
    }

    private <T> T inTurn(Supplier<T> work) {
        turn.lock();
        try {
            return work.get();
        } finally {
            turn.unlock();
        }
    }

    @Override
    public Span span() {
        return inTurn(() -> {
            long journal = source.journal();
            if (journal != opened.journal) {
                opened = new Opened(journal);
            } else if (!source.recording()) {
                opened.index.refresh();
            }
            PastIndex index = opened.index;
            List<Mark> marks = Stream.concat(index.marks().stream(), reports.in(index).stream())
                    .sorted(Comparator.comparingLong(mark -> mark.at().position()))
                    .toList();
            return new Span(journal, index.first(), index.last(), marks, builds.question(index.builds()));
        });
    }

    @Override
    public void agree() {
        inTurn(() -> {
            builds.agree();
            return true;
        });
    }

    /** Uses the game's own code in place of builds that are not trusted, and says whether there are any. */
    public boolean replaceUntrusted() {
        return inTurn(() -> builds.replaceUntrusted(opened.index.builds()));
    }

    /** Where the replay up to this moment first sent something else than was recorded; null if it did not. */
    public @Nullable Moment differenceBefore(long position) {
        return inTurn(() -> Optional.ofNullable(opened.cursor.differenceBefore(position)))
                .orElse(null);
    }

    @Override
    public Moment moment(long position) {
        return inTurn(() -> opened.index.moment(position));
    }

    @Override
    public Moment atTimeOfDay(long epochMillis) {
        return inTurn(() -> opened.index.atTimeOfDay(epochMillis));
    }

    @Override
    public Moment atGameTime(long gameMillis) {
        return inTurn(() -> opened.index.atGameTime(gameMillis));
    }

    @Override
    public Moment step(long position, Step step, int count) {
        return inTurn(() -> opened.index.step(position, step, count));
    }

    @Override
    public String state(long position) {
        return inTurn(() -> opened.cursor.state(position));
    }

    @Override
    public Map<String, String> views(long position, String player) {
        return inTurn(() -> opened.viewer.views(position, player));
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public List<Row> rows(long position, String search, int before, int after) {
        return inTurn(() -> {
            if (otherLines == null) {
                otherLines = source.recording() ? linesOf(new RecordingFile(source.path())) : List.of();
            }
            if (opened.search == null || !opened.search.text().equals(search)) {
                opened.search = new RowSearch(opened.index, opened.cursor, search, otherLines);
            }
            RowSearch own = opened.search;
            return own.around(position, before, after, () -> {
                turn.unlock();
                turn.lock();
                return opened.search == own;
            });
        });
    }

    @Override
    public CompletableFuture<Void> changes(String path, String condition, Consumer<List<ValueChange>> found) {
        CompletableFuture<Void> done = new CompletableFuture<>();
        Daemons.start("changes", () -> {
            try {
                search(path, condition, found, done);
                done.complete(null);
            } catch (RuntimeException | Error e) {
                done.completeExceptionally(e);
            }
        });
        return done;
    }

    private void search(String path, String condition, Consumer<List<ValueChange>> found, Future<?> done) {
        ChangeSearch search = inTurn(() -> new ChangeSearch(opened.index, builds, path, condition));
        List<ValueChange> batch = new ArrayList<>();
        long sentAt = System.nanoTime() - BATCH_NANOS;
        for (boolean more = true; more && !done.isDone(); ) {
            Optional<List<ValueChange>> next = inTurn(() -> Optional.ofNullable(search.next()));
            next.ifPresent(batch::addAll);
            more = next.isPresent();
            if (!batch.isEmpty() && (!more || System.nanoTime() - sentAt >= BATCH_NANOS)) {
                found.accept(List.copyOf(batch));
                batch.clear();
                sentAt = System.nanoTime();
            }
        }
        if (!search.hasFoundThePath()) {
            throw new ProblemException(
                    "There never was anything at " + path + ".",
                    "Check it against the state, as in Players/*/Purse/gold.");
        }
    }

    @Override
    public int debug(long position) {
        // The other process takes it that the user has agreed, and this fails unless they have.
        inTurn(() -> builds.apply(opened.index.buildAt(position)));
        return debugged.start(source, position);
    }

    @Override
    public Path saveAsTest(long position, Path game) {
        return inTurn(
                () -> SavedTest.write(opened.index, position, builds.apply(opened.index.buildAt(position)), game));
    }

    /** It does not wait for its turn, which game code that hangs would keep for ever. */
    @Override
    public void close() {
        debugged.stop();
        builds.close();
    }
}
