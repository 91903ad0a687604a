package dev.lanyard.panel.past;

import dev.lanyard.admin.Past;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.NewestWork;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Who changed a value: each change in the whole history, listed while the search goes on. */
public final class ChangesViewModel {
    private static final String HOW = "Point at a value in the tree and choose \"Who changed this?\".";

    final StringProperty path = new SimpleStringProperty("");
    final StringProperty condition = new SimpleStringProperty("");
    final ObjectProperty<ChangeLog.Found> found = new SimpleObjectProperty<>(ChangeLog.Found.NOTHING);

    /** The latest change that is not after the cursor. */
    final ObjectProperty<Optional<Past.ValueChange>> current = new SimpleObjectProperty<>(Optional.empty());

    final StringProperty summary = new SimpleStringProperty(HOW);
    final CursorViewModel cursor;

    private final NewestWork listing;
    private List<String> asked = List.of();
    private CompletableFuture<Void> stop = new CompletableFuture<>();

    /** Whether the question came before the history was open. */
    private boolean waiting;

    public ChangesViewModel(CursorViewModel cursor) {
        this.cursor = cursor;
        listing = cursor.source.newWork();
        cursor.looked.addListener((observed, before, now) -> point());
        cursor.source.edition.addListener((observed, before, now) -> clear(HOW));
        cursor.source.span.addListener((observed, before, now) -> {
            if (waiting && now.isPresent()) {
                search();
            }
        });
    }

    public void find(List<String> steps) {
        path.set(String.join("/", steps));
        condition.set("");
        search();
    }

    void search() {
        String where = path.get().strip();
        String test = condition.get().strip();
        if (where.isEmpty() || cursor.source.span.get().isEmpty()) {
            String question = cursor.source.question.get();
            clear(
                    where.isEmpty()
                            ? HOW
                            : question.isEmpty() ? cursor.source.absence.get() : "Answer the question above first.");
            waiting = !where.isEmpty();
            return;
        }
        clear("Searching…");
        asked = List.of(where.split("/", -1));
        Finding finding = new Finding(test, stop);
        Background background = cursor.source.background();
        background.run(
                cursor.source.task(past -> {
                    // The change that is asked about may have been made a moment ago.
                    past.span();
                    CompletableFuture<Void> running = past.changes(where, test, finding::add);
                    var unused = finding.stop.whenComplete((done, failure) -> running.cancel(false));
                    return running;
                }),
                running -> {
                    var unused = running.whenCompleteAsync((done, failure) -> finding.end(failure), background.ui());
                },
                finding::fail);
    }

    void choose(Past.ValueChange change) {
        current.set(Optional.of(change));
        cursor.goTo(change.at());
    }

    /** The old and new value, after as much of the path as the question left open. */
    String brief(Past.ValueChange change) {
        List<String> steps = List.of(change.path().split("/", -1));
        String open = IntStream.range(0, steps.size())
                .filter(i -> i >= asked.size() || asked.get(i).equals("*"))
                .mapToObj(steps::get)
                .collect(Collectors.joining("/"));
        return (open.isEmpty() ? "" : open + ": ") + values(change, ChangesViewModel::rounded);
    }

    private static String values(Past.ValueChange change, UnaryOperator<String> write) {
        return Stream.of(change.before(), change.after())
                .map(json -> json == null ? Format.NONE : write.apply(json))
                .collect(Collectors.joining(" → "));
    }

    private static String rounded(String json) {
        return json.matches("-?\\d{1,4}\\.\\d{4,}") ? Format.figure(Double.parseDouble(json)) : json;
    }

    /** All of a change, for which its row has no room. */
    static String describe(Past.ValueChange change) {
        return change.path() + ": " + Format.clip(values(change, json -> json), 200) + "\n"
                + Stream.of(change.player(), change.method(), Format.withoutHeader(change.message()))
                        .filter(part -> !part.isEmpty())
                        .collect(Collectors.joining(" · "));
    }

    private void clear(String note) {
        waiting = false;
        stop.complete(null);
        stop = new CompletableFuture<>();
        listing.cancel();
        found.set(ChangeLog.Found.NOTHING);
        current.set(Optional.empty());
        summary.set(note);
    }

    private void point() {
        long position = cursor.moment.get().map(Past.Moment::position).orElse(Long.MAX_VALUE);
        if (current.get().filter(change -> change.at().position() == position).isEmpty()) {
            current.set(found.get().changes().stream()
                    .takeWhile(change -> change.at().position() <= position)
                    .reduce((older, newer) -> newer));
        }
    }

    /** One search. Once it is told to stop, it changes nothing that is shown. */
    private final class Finding {
        private final ChangeLog log = new ChangeLog();
        private final String test;
        private final CompletableFuture<Void> stop;
        private boolean ended;

        Finding(String test, CompletableFuture<Void> stop) {
            this.test = test;
            this.stop = stop;
        }

        void add(List<Past.ValueChange> batch) {
            log.add(batch);
            cursor.source.background().ui().execute(this::list);
        }

        void end(@Nullable Throwable failure) {
            if (failure == null) {
                ended = true;
                list();
            } else {
                Throwable cause = Objects.requireNonNullElse(
                        failure instanceof CompletionException ? failure.getCause() : null, failure);
                fail(Objects.requireNonNullElse(cause.getMessage(), cause.toString()));
            }
        }

        void fail(String cause) {
            if (!stop.isDone()) {
                listing.cancel();
                listing.run(log::found, all -> show(all, cause), summary::set);
            }
        }

        private void list() {
            if (!stop.isDone()) {
                boolean whole = ended;
                listing.run(log::found, all -> show(all, count(all) + (whole ? "" : " Searching…")), summary::set);
            }
        }

        private void show(ChangeLog.Found all, String note) {
            boolean firstSeen = found.get().first().isEmpty();
            found.set(all);
            summary.set(note.strip());
            if (firstSeen && !test.isEmpty()) {
                all.first().ifPresent(ChangesViewModel.this::choose);
            }
            point();
        }

        private String count(ChangeLog.Found all) {
            if (all.first().isEmpty()) {
                return !ended
                        ? ""
                        : test.isEmpty() ? "Nothing changed it in this history." : "No change made it " + test + ".";
            }
            return (test.isEmpty()
                            ? ""
                            : "First " + test + " at "
                                    + Format.gameTime(all.first().get().at().gameMillis()) + ". ")
                    + Format.count(all.count(), "change")
                    + (all.count() > all.changes().size()
                            ? ", the last " + Format.count(ChangeLog.KEPT) + " listed."
                            : ".");
        }
    }
}
