package dev.lanyard.panel.controllers;

import static dev.lanyard.panel.widgets.Widgets.button;
import static dev.lanyard.panel.widgets.Widgets.details;
import static dev.lanyard.panel.widgets.Widgets.filterBox;
import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.rigid;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.shownIf;
import static dev.lanyard.panel.widgets.Widgets.styled;

import atlantafx.base.controls.Spacer;
import dev.lanyard.admin.DistinctError;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.widgets.Banner;
import dev.lanyard.panel.widgets.LiveTable;
import dev.lanyard.panel.widgets.Plot;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The table of handlers, with errors and unknown ids below it. */
public final class ControllersView extends VBox {
    public ControllersView(ControllersViewModel model) {
        getStyleClass().add("page");
        LiveTable<HandlerRow> handlers = handlers(model);
        LiveTable<DistinctError> errors = errors(model);
        VBox unknown = styled(new VBox(label("Unknown ids", "heading"), unknownIds(model)), "section");
        unknown.setPrefWidth(200);
        Button reset = button("Reset counters", Feather.ROTATE_CCW, model::reset);
        reset.disableProperty().bind(model.staleNote.isNotEmpty());
        Button rewind = button(
                "Rewind to just before",
                Feather.REWIND,
                () -> errors.chosen().get().ifPresent(model.rewindBefore));
        rewind.disableProperty().bind(model.staleNote.isNotEmpty());
        HBox heading = row(
                label("Distinct errors", "heading"),
                new Spacer(),
                shownIf(errors.chosen().map(Optional::isPresent), styled(rewind, "row-action")));
        Banner stale = new Banner("warning", Feather.CLOCK, model.staleNote);
        stale.setId("stale");
        getChildren()
                .addAll(
                        stale,
                        row(
                                growing(filterBox("Filter by handler, id or room", model.search)),
                                reset,
                                button("Export CSV", Feather.DOWNLOAD, () -> model.export(handlers.getItems()))),
                        growing(handlers),
                        styled(
                                new HBox(growing(styled(new VBox(heading, errors), "section")), rigid(unknown)),
                                "section"),
                        details(errors.chosen()
                                .map(error -> error.map(DistinctError::stack).orElse(""))));
    }

    private static LiveTable<HandlerRow> handlers(ControllersViewModel model) {
        LiveTable<HandlerRow> table = new LiveTable<>(model.rows, row -> HandlerRow.key(row.status()), model.empty);
        table.setId("handlers");
        table.text("Handler", 164, HandlerRow::name);
        table.text("Id / event", 76, HandlerRow::trigger)
                .setComparator(
                        Comparator.comparing((HandlerRow row) -> row.status().id())
                                .thenComparing(HandlerRow::trigger));
        table.text("Room", 56, row -> row.status().room());
        table.count("Hits", 60, row -> row.status().hits());
        table.graphic("Rate", 116, row -> row.rate().latest(), ControllersView::sparkline);
        table.count("Refused", 66, row -> row.status().refused()).setMinWidth(64);
        table.count("Errors", 54, row -> row.status().errors());
        table.number("p50", 67, row -> row.status().p50Nanos(), Format::nanos);
        table.number("p99", 67, row -> row.status().p99Nanos(), Format::nanos);
        table.number("Worst", 67, row -> row.status().maxNanos(), Format::nanos);
        table.number("In", 66, row -> row.status().bytesIn(), Format::bytes);
        table.number("Out", 66, row -> row.status().bytesOut(), Format::bytes);
        table.flag(row -> row.status().errors() > 0);
        return table;
    }

    private static Node sparkline(ObservableValue<HandlerRow> row) {
        Plot plot = new Plot();
        var unused = row.subscribe(now -> {
            if (now != null) {
                plot.show(now.rate(), Math.max(1, now.rate().peak()));
            }
        });
        return styled(row(label(row.map(now -> Format.rate(now.rate().latest()))), growing(plot)), "sparkline");
    }

    private static LiveTable<DistinctError> errors(ControllersViewModel model) {
        LiveTable<DistinctError> table = new LiveTable<>(
                model.errors,
                // The first line of a stack has the message, which changes from one throw to the next.
                error -> List.of(error.handler(), error.stack().lines().skip(1).toList()),
                new SimpleStringProperty(
                        "Exceptions that handlers throw will appear here. Select one to see its stack."));
        table.setId("errors");
        table.count("Count", 60, DistinctError::count);
        table.number("Latest", 72, DistinctError::lastTime, time -> Format.time((long) time));
        table.text("Handler", 150, DistinctError::handler);
        table.text("Where", 130, DistinctError::place);
        table.text("Error", 300, DistinctError::message);
        return styled(table, "secondary");
    }

    private static Node unknownIds(ControllersViewModel model) {
        LiveTable<Map.Entry<Integer, Long>> table = new LiveTable<>(
                model.unknownIds,
                Map.Entry::getKey,
                new SimpleStringProperty("Ids that no handler takes will appear here."));
        table.setId("unknown-ids");
        table.number("Id", 80, Map.Entry::getKey, id -> String.valueOf((long) id));
        table.count("Times sent", 100, Map.Entry::getValue);
        return styled(table, "secondary");
    }
}
