package dev.lanyard.panel.controllers;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.DistinctError;
import dev.lanyard.admin.HandlerStatus;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Status;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.PageViewModel;
import dev.lanyard.panel.model.Reading;
import dev.lanyard.panel.model.Search;
import dev.lanyard.panel.model.Series;
import dev.lanyard.panel.model.ServerModel;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;

/** The handlers that match the filter, the ids that have none, and the distinct errors. */
public final class ControllersViewModel extends PageViewModel {
    final StringProperty search = new SimpleStringProperty("");
    final ObjectProperty<List<HandlerRow>> rows = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<List<Map.Entry<Integer, Long>>> unknownIds = new SimpleObjectProperty<>(List.of());
    final ObjectProperty<List<DistinctError>> errors = new SimpleObjectProperty<>(List.of());
    final StringProperty empty = new SimpleStringProperty("");

    /** Says that the figures are those of a game that has stopped; empty while they are live. */
    final StringProperty staleNote = new SimpleStringProperty("");

    final Consumer<DistinctError> rewindBefore;

    private final ServerModel serverModel;
    private final Desktop desktop;
    private final Background background;

    /** The last minute in which there was a game. It is kept while the page is hidden too. */
    private List<Reading> history = List.of();

    private Status status;

    public ControllersViewModel(
            ServerModel serverModel, Desktop desktop, Background background, Consumer<DistinctError> rewindBefore) {
        this.rewindBefore = rewindBefore;
        this.serverModel = serverModel;
        this.desktop = desktop;
        this.background = background;
        status = serverModel.status();
        serverModel.reading().addListener((observed, before, now) -> remember());
        refreshOn(serverModel.reading(), search);
    }

    private void remember() {
        if (hasGame(serverModel.status())) {
            status = serverModel.status();
            history = serverModel.history();
        }
    }

    /** A game that is stopping still has figures, and one in another language may run without any. */
    private static boolean hasGame(Status status) {
        return !status.controllers().isEmpty()
                || status.processes().stream()
                        .anyMatch(process -> process.role() == Role.GAME && process.state() == Phase.RUNNING);
    }

    @Override
    protected void refresh() {
        staleNote.set(
                history.isEmpty() || hasGame(serverModel.status())
                        ? ""
                        : "The game is not running. These figures are from before it stopped, as read at "
                                + Format.time(status.time()) + ".");
        Search wanted = new Search(search.get());
        List<HandlerRow> all = new ArrayList<>();
        for (int i = 0; i < status.controllers().size(); i++) {
            int place = i;
            HandlerStatus handler = status.controllers().get(i);
            all.add(new HandlerRow(handler, Series.of(history, reading -> rate(reading, place, handler))));
        }
        rows.set(all.stream()
                .filter(row ->
                        wanted.finds(row.name(), row.trigger(), row.status().room()))
                .toList());
        unknownIds.set(List.copyOf(new TreeMap<>(status.unknownIds()).entrySet()));
        errors.set(status.errors().stream()
                .filter(error -> wanted.finds(error.handler(), error.place(), error.message()))
                .toList());
        empty.set(
                all.isEmpty()
                        ? "The game's handlers will appear here once it runs."
                        : "No handler matches the filter.");
    }

    void reset() {
        serverModel.run(new Command.ResetCounters());
    }

    /** Saves rows in the order in which they are shown. */
    void export(List<HandlerRow> shown) {
        String csv = HandlerCsv.of(shown);
        desktop.chooseFileToSave(
                "controllers.csv",
                file -> background.run(
                        () -> Files.writeString(file, csv),
                        saved -> desktop.done("Saved " + saved + "."),
                        cause -> desktop.warn("Could not save the file", cause)));
    }

    /** A handler keeps its place in the list for as long as the game's code is the same. */
    private static double rate(Reading reading, int place, HandlerStatus handler) {
        return reading.rate(status -> {
            List<HandlerStatus> handlers = status.controllers();
            boolean same =
                    place < handlers.size() && handlers.get(place).method().equals(handler.method());
            return same ? handlers.get(place).hits() : 0;
        });
    }
}
