package dev.lanyard.panel.recordings;

import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.panel.json.JsonViewModel;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Search;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The selected recording's messages and logs, as filtered. */
final class TimelineViewModel {
    enum Show {
        EVERYTHING("Everything"),
        NOT_SENT("Requests and logs"),
        LOGS("Logs only"),
        PROBLEMS("Problems only");

        final String title;

        Show(String title) {
            this.title = title;
        }

        boolean admits(Moment moment) {
            return switch (this) {
                case EVERYTHING -> true;
                case NOT_SENT -> moment.kind() != Moment.Kind.SENT;
                case LOGS -> moment.kind() == Moment.Kind.LOG;
                case PROBLEMS -> moment.problem();
            };
        }
    }

    private static final String NONE_SELECTED = "Select a recording to see what led up to it.";

    final StringProperty search = new SimpleStringProperty("");
    final ObjectProperty<Show> show = new SimpleObjectProperty<>(Show.EVERYTHING);
    final ObjectProperty<List<Moment>> rows = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<Optional<Moment>> selected = new SimpleObjectProperty<>(Optional.empty());
    final StringProperty empty = new SimpleStringProperty(NONE_SELECTED);
    final JsonViewModel body;

    private final Background background;
    private List<Moment> all = List.of();
    private Optional<Recording> wanted = Optional.empty();

    TimelineViewModel(Background background) {
        this.background = background;
        body = new JsonViewModel(background, 2);
        selected.addListener(
                (observed, before, now) -> body.show(now.map(Moment::json).orElse("")));
        search.addListener((observed, before, now) -> filter());
        show.addListener((observed, before, now) -> filter());
    }

    void open(Optional<Recording> recording) {
        wanted = recording;
        set(
                recording,
                List.of(),
                recording
                        .map(one -> one.report().isEmpty() ? one.note() : "Reading…")
                        .orElse(NONE_SELECTED));
        recording.ifPresent(one -> one.report()
                .ifPresent(report -> background.run(
                        () -> Moment.merge(report, new RecordingFile(one.path()).timeline()),
                        moments -> set(recording, moments, "Nothing matches the filters."),
                        cause -> set(recording, List.of(), cause))));
    }

    private void set(Optional<Recording> of, List<Moment> moments, String whyEmpty) {
        if (of.equals(wanted)) {
            all = moments;
            empty.set(whyEmpty);
            filter();
        }
    }

    private void filter() {
        Search text = new Search(search.get());
        rows.set(all.stream()
                .filter(moment -> show.get().admits(moment)
                        && text.finds(moment.source(), moment.player(), moment.text(), moment.full()))
                .toList());
    }
}
