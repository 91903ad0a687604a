package dev.lanyard.panel.logs;

import static java.util.stream.Collectors.joining;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Level;
import dev.lanyard.admin.LogLine;
import dev.lanyard.admin.Role;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.LogEntry;
import dev.lanyard.panel.model.PageViewModel;
import dev.lanyard.panel.model.Search;
import dev.lanyard.panel.model.ServerModel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/** The log as filtered, either following new lines or held still. */
public final class LogsViewModel extends PageViewModel {
    final StringProperty search = new SimpleStringProperty("");
    final StringProperty player = new SimpleStringProperty("");
    final ObjectProperty<Optional<Role>> source = new SimpleObjectProperty<>(Optional.empty());
    final ObjectProperty<Level> level = new SimpleObjectProperty<>(Level.DEBUG);
    final BooleanProperty following = new SimpleBooleanProperty(true);
    final ObservableList<LogEntry> rows = FXCollections.observableArrayList();
    final StringProperty summary = new SimpleStringProperty("");
    final StringProperty empty = new SimpleStringProperty("");

    private final ServerModel serverModel;
    private final Desktop desktop;
    private final Path folder;
    private List<LogEntry> entries = List.of();
    private long seen;

    public LogsViewModel(ServerModel serverModel, Desktop desktop, Path folder) {
        this.serverModel = serverModel;
        this.desktop = desktop;
        this.folder = folder;
        refreshOn(
                serverModel.log().received(),
                serverModel.reading().map(reading -> reading.now().droppedLogLines()),
                following);
        for (ObservableValue<?> filter : List.of(search, player, source, level)) {
            filter.addListener((observed, before, now) -> filter());
        }
    }

    /** Shows the newest lines of at least this level about one player, or about anything if the name is empty. */
    public void showOnly(Level least, String name) {
        search.set("");
        source.set(Optional.empty());
        level.set(least);
        player.set(name);
        following.set(true);
    }

    @Override
    protected void refresh() {
        if (following.get()) {
            take();
        } else {
            summarise();
        }
    }

    /** Copies the selected lines, or all that are shown if none is selected. */
    void copy(List<LogEntry> selected) {
        List<LogEntry> lines = selected.isEmpty() ? rows : selected;
        desktop.copy(lines.stream().map(LogEntry::text).collect(joining("\n")));
        desktop.done("Copied " + Format.count(lines.size(), "line") + ".");
    }

    void clear() {
        serverModel.log().clear();
        following.set(true);
        take();
    }

    void openFolder() {
        desktop.open(folder);
    }

    /** Changes what the server logs from now on, as opposed to what this page shows. */
    void logFrom(Level least) {
        serverModel.run(new Command.SetLogLevel(least));
    }

    private void take() {
        entries = serverModel.log().entries();
        seen = serverModel.log().received().get();
        filter();
    }

    private void filter() {
        Search text = new Search(search.get());
        Search name = new Search(player.get());
        // A whole name means that player alone, and not everyone whose name starts with it.
        String whole = player.get().strip();
        boolean exact = !name.isEmpty()
                && entries.stream()
                        .anyMatch(entry -> whole.equalsIgnoreCase(entry.line().player()));
        Level least = level.get();
        Role from = source.get().orElse(null);
        List<LogEntry> matches = new ArrayList<>(entries.size());
        for (LogEntry entry : entries) {
            LogLine line = entry.line();
            if (line.level().compareTo(least) >= 0
                    && (from == null || from == line.source())
                    && (name.isEmpty() || (exact ? whole.equalsIgnoreCase(line.player()) : name.finds(line.player())))
                    && (text.isEmpty() || text.finds(line.text(), line.player(), line.stack()))) {
                matches.add(entry);
            }
        }
        if (!matches.equals(rows)) {
            rows.setAll(matches);
        }
        empty.set(
                entries.isEmpty()
                        ? "What the gateway and the game log will appear here."
                        : "No line matches the filters.");
        summarise();
    }

    private void summarise() {
        long waiting = serverModel.log().received().get() - seen;
        long dropped = serverModel.status().droppedLogLines();
        summary.set((rows.size() < entries.size() ? Format.count(rows.size()) + " of " : "")
                + Format.count(entries.size(), "line")
                + (waiting > 0 ? " · held, " + Format.count(waiting) + " newer" : "")
                + (dropped > 0 ? " · " + Format.count(dropped) + " dropped (too fast)" : ""));
    }
}
