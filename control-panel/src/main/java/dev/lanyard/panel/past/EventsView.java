package dev.lanyard.panel.past;

import static dev.lanyard.panel.widgets.Widgets.button;
import static dev.lanyard.panel.widgets.Widgets.details;
import static dev.lanyard.panel.widgets.Widgets.filterBox;
import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.iconButton;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.shownIf;

import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.widgets.LiveTable;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The timeline, with all of the cursor's row below it. */
public final class EventsView extends VBox {
    public EventsView(EventsViewModel model, ActionsViewModel actions) {
        setId("events");
        getStyleClass().add("pane-part");
        LiveTable<EventRow> table = new LiveTable<>(model.rows, EventRow::key, model.empty);
        table.number("Time", 82, row -> row.at().gameMillis(), time -> Format.gameTime((long) time));
        table.text("Source", 56, EventRow::source);
        table.text("Player", 76, EventRow::player);
        table.text("What happened", 250, EventRow::text);
        table.flag(EventRow::problem);
        table.track(model.current, model::choose);

        Button earlier = iconButton("Earlier rows", Feather.ARROW_UP, model::earlier);
        earlier.disableProperty().bind(model.hasEarlier.not());
        Button later = iconButton("Later rows", Feather.ARROW_DOWN, model::later);
        later.disableProperty().bind(model.hasLater.not());
        Button rewind = button(
                "Rewind to just before",
                Feather.REWIND,
                () -> model.current.get().ifPresent(actions::rewindBefore));
        shownIf(
                model.current.flatMap(row -> actions.cannotRewind.map(
                        cannot -> !cannot && row.filter(EventRow::wentWrong).isPresent())),
                rewind);
        getChildren()
                .addAll(
                        row(growing(filterBox("Search all of it", model.search)), rewind, earlier, later),
                        growing(table),
                        details(model.current.map(row ->
                                row.map(one -> Format.clip(one.details(), 2000)).orElse(""))));
    }
}
