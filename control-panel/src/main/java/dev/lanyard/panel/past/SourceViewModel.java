package dev.lanyard.panel.past;

import dev.lanyard.admin.Past;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.NewestWork;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.function.Supplier;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** Which history is open, the running game's or a recording, and how far it reaches. */
public final class SourceViewModel {
    /** Each try to open a history starts a process, so a game that has none is tried less and less often. */
    private static final int MOST_DOUBLINGS = 4;

    /** Empty for the running game. */
    public final ObjectProperty<Optional<Path>> recording = new SimpleObjectProperty<>(Optional.empty());

    /** Empty until there is something that may be looked at. */
    final ObjectProperty<Optional<Past.Span>> span = new SimpleObjectProperty<>(Optional.empty());

    /** What the user has to agree to first; empty if nothing. */
    final StringProperty question = new SimpleStringProperty("");

    /** Why there is no span, unless that is the question. */
    final StringProperty absence = new SimpleStringProperty("Reading the game's past…");

    /** Counts up whenever the positions that were known stop meaning anything. */
    final IntegerProperty edition = new SimpleIntegerProperty();

    private final Past.Opener opener;
    private final Path data;
    private final Background background;
    private final NewestWork reading;
    private Held held;
    private int failures;
    private int skipped;

    /**
     * Opens nothing until it is refreshed.
     *
     * @param background must be able to run several things at once, since a replay may take long
     */
    public SourceViewModel(Past.Opener opener, Path data, Background background) {
        this.opener = opener;
        this.data = data;
        this.background = background;
        reading = new NewestWork(background);
        held = new Held(() -> opener.journal(data));
    }

    public void open(Path file) {
        replace(Optional.of(file));
        read();
    }

    public void openGame() {
        if (recording.get().isPresent()) {
            replace(Optional.empty());
            read();
        }
    }

    /** Reads how far the running game's history has come. */
    public void refresh() {
        if (recording.get().isEmpty() && reading.isIdle() && ++skipped >= 1 << Math.min(failures, MOST_DOUBLINGS)) {
            skipped = 0;
            read();
        }
    }

    /** Ends the processes that serve the history. */
    public void close() {
        replace(Optional.empty());
    }

    void agree() {
        Held asked = held;
        question.set("");
        reading.run(
                () -> {
                    asked.get().agree();
                    return asked.get().span();
                },
                this::take,
                this::fail);
    }

    /** Gives a background thread the history that is open now, even if another is by the time that it runs. */
    <T> Callable<T> task(Function<Past, T> work) {
        Held asked = held;
        return () -> work.apply(asked.get());
    }

    NewestWork newWork() {
        NewestWork work = new NewestWork(background);
        edition.addListener((observed, before, now) -> work.cancel());
        return work;
    }

    Background background() {
        return background;
    }

    private void replace(Optional<Path> file) {
        background.worker().execute(held::close);
        held = new Held(() -> file.map(opener::recording).orElseGet(() -> opener.journal(data)));
        reading.cancel();
        failures = 0;
        skipped = 0;
        span.set(Optional.empty());
        question.set("");
        absence.set(file.isPresent() ? "Opening the recording…" : "Reading the game's past…");
        recording.set(file);
        edition.set(edition.get() + 1);
    }

    private void read() {
        reading.run(task(Past::span), this::take, this::fail);
    }

    private void take(Past.Span next) {
        failures = 0;
        if (next.question() != null) {
            lose();
        } else if (span.get().filter(last -> last.journal() != next.journal()).isPresent()) {
            lose();
            span.set(Optional.of(next));
        } else {
            span.set(Optional.of(next));
        }
        question.set(Objects.requireNonNullElse(next.question(), ""));
    }

    private void fail(String cause) {
        failures++;
        absence.set(cause);
        question.set("");
        lose();
    }

    private void lose() {
        if (span.get().isPresent()) {
            span.set(Optional.empty());
            edition.set(edition.get() + 1);
        }
    }

    /** A history that is opened by the first background thread to need it. */
    private static final class Held {
        private final Supplier<Past> open;
        private @Nullable Past past;
        private boolean closed;

        Held(Supplier<Past> open) {
            this.open = open;
        }

        synchronized Past get() {
            if (closed) {
                throw new IllegalStateException("That history has been closed.");
            }
            if (past == null) {
                past = open.get();
            }
            return past;
        }

        synchronized void close() {
            closed = true;
            if (past != null) {
                past.close();
            }
        }
    }
}
