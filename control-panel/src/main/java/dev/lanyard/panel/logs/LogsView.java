package dev.lanyard.panel.logs;

import static dev.lanyard.panel.widgets.Widgets.button;
import static dev.lanyard.panel.widgets.Widgets.choice;
import static dev.lanyard.panel.widgets.Widgets.details;
import static dev.lanyard.panel.widgets.Widgets.filterBox;
import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.holdOnReach;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.menuItem;
import static dev.lanyard.panel.widgets.Widgets.rigid;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.toggle;

import atlantafx.base.controls.Spacer;
import dev.lanyard.admin.Level;
import dev.lanyard.admin.Role;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.LogEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import javafx.collections.ListChangeListener;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MultipleSelectionModel;
import javafx.scene.control.SelectionMode;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyCombination;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Filters above, the lines in the middle, and the selected line in full below. */
public final class LogsView extends VBox {
    private static final KeyCombination COPY = KeyCombination.valueOf("Shortcut+C");

    public LogsView(LogsViewModel model) {
        getStyleClass().add("page");
        LogList list = list(model);
        Runnable copy = () -> model.copy(list.getSelectionModel().getSelectedItems());
        list.setOnKeyPressed(event -> {
            if (COPY.match(event)) {
                copy.run();
            } else if (event.getCode() == KeyCode.ESCAPE) {
                model.following.set(true);
            }
        });

        MenuButton logLevel = rigid(new MenuButton("Log level"));
        for (Level level : Level.values()) {
            logLevel.getItems()
                    .add(menuItem("Log " + andAbove(level).toLowerCase(Locale.ROOT), () -> model.logFrom(level)));
        }
        getChildren()
                .addAll(
                        filters(model),
                        growing(list),
                        details(list.getSelectionModel()
                                .selectedItemProperty()
                                .map(LogEntry::text)
                                .orElse("")),
                        row(
                                label(model.summary, "muted"),
                                new Spacer(),
                                logLevel,
                                button("Copy", Feather.COPY, copy),
                                button("Clear", Feather.TRASH_2, model::clear),
                                button("Open folder", Feather.FOLDER, model::openFolder)));
    }

    private static LogList list(LogsViewModel model) {
        LogList list = new LogList(model.rows, model.empty, model.following);
        list.setId("log");
        MultipleSelectionModel<LogEntry> selection = list.getSelectionModel();
        selection.setSelectionMode(SelectionMode.MULTIPLE);
        Runnable follow = () -> {
            if (model.following.get()) {
                selection.clearSelection();
                list.getFocusModel().focus(model.rows.size() - 1);
            }
        };
        model.rows.addListener((ListChangeListener<LogEntry>) change -> follow.run());
        model.following.addListener((observed, before, now) -> follow.run());
        follow.run();

        holdOnReach(list, model.following, model.rows::isEmpty);
        selection.selectedItemProperty().addListener((observed, before, now) -> {
            if (now != null) {
                model.following.set(false);
            }
        });
        return list;
    }

    private static HBox filters(LogsViewModel model) {
        List<Optional<Role>> sources = new ArrayList<>(List.of(Optional.empty()));
        Stream.of(Role.values()).map(Optional::of).forEach(sources::add);
        TextField player = filterBox("Player", model.player);
        player.setPrefWidth(130);
        return row(
                growing(filterBox("Search the log", model.search)),
                player,
                choice(
                        sources,
                        model.source,
                        source -> source.map(Format::title).orElse("All sources")),
                choice(List.of(Level.values()), model.level, LogsView::andAbove),
                toggle("Follow", model.following));
    }

    private static String andAbove(Level level) {
        return switch (level) {
            case DEBUG -> "All levels";
            case INFO -> "Info and above";
            case WARN -> "Warnings and errors";
            case ERROR -> "Errors only";
        };
    }
}
