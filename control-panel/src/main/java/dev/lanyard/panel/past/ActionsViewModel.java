package dev.lanyard.panel.past;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.DistinctError;
import dev.lanyard.admin.Past;
import dev.lanyard.admin.ProblemException;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.NewestWork;
import dev.lanyard.panel.model.ServerModel;
import java.nio.file.Path;
import java.util.function.Function;
import javafx.beans.binding.Bindings;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** What can be done with a moment: rewind the game to it, debug its event, or keep it as a test. */
public final class ActionsViewModel {
    /** The status and the journal read the clock separately. */
    private static final long CLOCK_SLACK_MILLIS = 1000;

    final CursorViewModel cursor;
    final ObservableValue<Boolean> cannotRewind;

    /** Where a replay waits for a debugger; 0 if none does. */
    final IntegerProperty debugPort = new SimpleIntegerProperty();

    final StringProperty debugged = new SimpleStringProperty("");
    final Desktop desktop;

    private final ServerModel serverModel;
    private final Path game;
    private final NewestWork debugging;

    public ActionsViewModel(CursorViewModel cursor, ServerModel serverModel, Desktop desktop, Path game) {
        this.cursor = cursor;
        this.serverModel = serverModel;
        this.desktop = desktop;
        this.game = game;
        debugging = cursor.source.newWork();
        cannotRewind = Bindings.createBooleanBinding(
                () -> cursor.source.recording.get().isPresent()
                        || !serverModel.reading().get().whyGameIsSilent().isEmpty(),
                cursor.source.recording,
                serverModel.reading());
        cursor.source.edition.addListener((observed, before, now) -> debugged.set(""));
    }

    void rewind() {
        cursor.moment.get().ifPresent(this::rewindTo);
    }

    void rewindTo(Past.Moment moment) {
        int edition = cursor.source.edition.get();
        desktop.confirm(
                "Rewind the game to " + Format.gameTime(moment.gameMillis()) + "?",
                "The game and its saves go back to how they were at " + Format.time(moment.epochMillis())
                        + ", and it is paused there. Everyone stays connected. What is undone stays on the slider.",
                "Rewind",
                () -> {
                    if (edition != cursor.source.edition.get()) {
                        desktop.warn("Could not rewind", "The game has begun another history since.");
                        return;
                    }
                    desktop.done("Rewinding…");
                    serverModel.run(new Command.RewindTo(moment.position()), reply -> {
                        desktop.done(reply);
                        cursor.goLive();
                        cursor.source.refresh();
                    });
                });
    }

    /** An error that keeps coming has no mark for each time, so the row's own event is looked up. */
    void rewindBefore(EventRow row) {
        row.before()
                .ifPresentOrElse(
                        this::rewindTo,
                        () -> rewindTo(past -> past.step(row.at().position(), Past.Step.EVENT, -1)));
    }

    /** Rewinds the running game to just before the latest mark of this error. */
    public void rewindBefore(DistinctError error) {
        cursor.source.openGame();
        rewindTo(past -> past.span().marks().stream()
                .filter(mark -> mark.kind() == Past.Mark.Kind.ERROR
                        && mark.text().startsWith(error.handler() + " ")
                        && mark.at().epochMillis() <= error.lastTime() + CLOCK_SLACK_MILLIS)
                .reduce((older, newer) -> newer)
                .map(Past.Mark::before)
                .orElseThrow(() -> new ProblemException(
                        "That error is not in the game's journal any more.", "Make it happen again.")));
    }

    private void rewindTo(Function<Past, Past.Moment> find) {
        cursor.source
                .background()
                .run(cursor.source.task(find), this::rewindTo, cause -> desktop.warn("Could not rewind", cause));
    }

    void debug() {
        cursor.moment.get().ifPresent(moment -> {
            desktop.done("Starting a replay…");
            debugging.run(
                    cursor.source.task(past -> past.debug(moment.position())),
                    port -> {
                        desktop.done("");
                        debugPort.set(port);
                        debugged.set("A replay waits just before the event at " + Format.gameTime(moment.gameMillis())
                                + ". Set a breakpoint, then attach to 127.0.0.1:" + port + ".");
                    },
                    cause -> failed("Could not debug this event", cause));
        });
    }

    void saveAsTest() {
        cursor.moment.get().ifPresent(moment -> {
            desktop.done("Writing a test…");
            cursor.source
                    .background()
                    .run(
                            cursor.source.task(past -> past.saveAsTest(moment.position(), game)),
                            file -> {
                                desktop.done("Wrote " + file.getFileName() + ".");
                                desktop.offer(
                                        "The test is written",
                                        file
                                                + " replays the game up to and including this event. Add what should be true then.",
                                        "Open it",
                                        () -> desktop.open(file));
                            },
                            cause -> failed("Could not write the test", cause));
        });
    }

    private void failed(String title, String cause) {
        desktop.done("");
        desktop.warn(title, cause);
    }
}
