package dev.lanyard.panel.recordings;

import dev.lanyard.admin.Command;
import dev.lanyard.engine.journal.RecordingFile;
import dev.lanyard.files.OwnerOnly;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.PageViewModel;
import dev.lanyard.panel.model.ServerModel;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The recordings in the game's folder and those opened from elsewhere, and what can be done with them. */
public final class RecordingsViewModel extends PageViewModel {
    private static final int BEATS_BETWEEN_LOOKS = 4;

    final ObjectProperty<List<Recording>> rows = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<Optional<Recording>> selected = new SimpleObjectProperty<>(Optional.empty());
    final ObservableValue<Boolean> cannotReplay =
            selected.map(recording -> recording.flatMap(Recording::report).isEmpty());
    final ObservableValue<Boolean> cannotMark;
    final StringProperty empty = new SimpleStringProperty("");
    final TimelineViewModel timeline;

    /** What is said of the replay that runs or has just ended; empty if there is none. */
    final StringProperty verdict = new SimpleStringProperty("");

    final ObjectProperty<Optional<Replayer.Result>> replayed = new SimpleObjectProperty<>(Optional.empty());

    private final ServerModel serverModel;
    private final Desktop desktop;
    private final Background background;
    private final Path folder;
    private final Replayer replayer;
    private final Consumer<Path> explorer;
    private final Set<Path> opened = new LinkedHashSet<>();
    private CompletableFuture<?> replay = new CompletableFuture<>();
    private boolean looking;

    public RecordingsViewModel(
            ServerModel serverModel,
            Desktop desktop,
            Background background,
            Path folder,
            Replayer replayer,
            Consumer<Path> explorer) {
        this.explorer = explorer;
        this.serverModel = serverModel;
        this.desktop = desktop;
        this.background = background;
        this.folder = folder;
        this.replayer = replayer;
        cannotMark = serverModel.reading().map(reading -> !reading.canMarkBug());
        timeline = new TimelineViewModel(background);
        selected.addListener((observed, before, now) -> timeline.open(now));
        refreshOn(serverModel.beats().map(beats -> beats.longValue() / BEATS_BETWEEN_LOOKS));
    }

    @Override
    protected void refresh() {
        if (!looking) {
            look(first -> selected.get().isEmpty());
        }
    }

    void markBug() {
        desktop.ask(
                "What went wrong?",
                "",
                "Mark",
                note -> serverModel.run(new Command.MarkBug(note, null), where -> {
                    desktop.done(where);
                    look(recording -> !opened.contains(recording.path()));
                }));
    }

    void openFile() {
        desktop.chooseFile("Open a recording", "*" + RecordingFile.SUFFIX, file -> {
            opened.add(file);
            look(recording -> recording.path().equals(file));
        });
    }

    void openFolder() {
        background.run(
                () -> OwnerOnly.createDirectories(folder),
                desktop::open,
                cause -> desktop.warn("Could not open the folder", cause));
    }

    void export() {
        desktop.chooseFileToSave(serverModel.status().game() + "-playtest.zip", file -> {
            desktop.done("Exporting…");
            serverModel.run(new Command.Export(file.toAbsolutePath().toString()));
        });
    }

    /** Opens the selected recording under the State page's slider. */
    void explore() {
        selected.get()
                .filter(recording -> recording.report().isPresent())
                .map(Recording::path)
                .ifPresent(explorer);
    }

    void replay() {
        selected.get().ifPresent(recording -> {
            closeReplay();
            String name = String.valueOf(recording.path().getFileName());
            verdict.set("Replaying " + name + "…");
            CompletableFuture<Replayer.Result> started = replayer.replay(recording.path());
            CompletableFuture<Void> shown =
                    started.thenAcceptAsync(result -> showOutcome(name, result), background.ui());
            // Cancelling this also drops an outcome that is already on its way to the UI thread.
            replay = shown;
            var unused = shown.whenComplete((done, cancelled) -> started.cancel(false));
        });
    }

    /** Stops the replay if it still runs, and takes its outcome away. */
    void closeReplay() {
        replay.cancel(false);
        replayed.set(Optional.empty());
        verdict.set("");
    }

    private void showOutcome(String name, Replayer.Result result) {
        replayed.set(Optional.of(result));
        verdict.set(name + (result.same() ? " replays with the same output." : " does not replay as recorded."));
    }

    /** Lists the files, newest first, and selects the first that is wanted, if any is. */
    private void look(Predicate<Recording> wanted) {
        Map<Path, Recording> known = rows.get().stream().collect(Collectors.toMap(Recording::path, row -> row));
        List<Path> others = List.copyOf(opened);
        looking = true;
        background.run(
                () -> Stream.concat(RecordingFile.in(folder).stream().map(RecordingFile::path), others.stream())
                        .distinct()
                        .map(path -> Recording.read(path, known))
                        .sorted(Comparator.comparingLong(Recording::time).reversed())
                        .toList(),
                found -> {
                    show(found, "A recording will appear here when you or a tester mark a bug, or a handler throws.");
                    found.stream().filter(wanted).findFirst().ifPresent(first -> selected.set(Optional.of(first)));
                },
                cause -> show(List.of(), cause));
    }

    private void show(List<Recording> found, String whyEmpty) {
        looking = false;
        empty.set(whyEmpty);
        rows.set(found);
    }
}
