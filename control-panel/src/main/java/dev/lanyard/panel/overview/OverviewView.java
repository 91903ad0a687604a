package dev.lanyard.panel.overview;

import static dev.lanyard.panel.widgets.Widgets.card;
import static dev.lanyard.panel.widgets.Widgets.columns;
import static dev.lanyard.panel.widgets.Widgets.figure;
import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.light;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.shownIf;
import static dev.lanyard.panel.widgets.Widgets.styled;
import static dev.lanyard.panel.widgets.Widgets.styledIf;

import atlantafx.base.controls.Spacer;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.ProcessStatus;
import dev.lanyard.admin.Requests;
import dev.lanyard.admin.Role;
import dev.lanyard.panel.logs.LogList;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.JoinAddress;
import dev.lanyard.panel.widgets.LiveTable;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.control.ScrollPane;
import javafx.scene.control.Skin;
import javafx.scene.control.skin.ScrollPaneSkin;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.VBox;

/** Process cards, charts and the newest log lines, beside a column of smaller cards. */
public final class OverviewView extends ScrollPane {
    public OverviewView(OverviewViewModel model, JoinAddress address) {
        GridPane grid = columns(3);
        grid.addRow(0, process(model, Role.GATEWAY), process(model, Role.GAME), process(model, Role.BOTS));
        grid.addRow(
                1,
                new ChartCard("Connections", List.of("open", "players"), model.connections(), Format::compact, 1000),
                new ChartCard("Messages", List.of("in", "out"), model.messages(), Format::rate, 1000),
                new ChartCard("Data", List.of("in", "out"), model.bytes(), Format::byteRate, 1024));
        grid.addRow(
                2,
                new ChartCard("Tick time", List.of("mean", "worst"), model.tickTime(), Format::nanos, 1000),
                new ChartCard(
                        "Buffered", List.of("for clients", "for the game"), model.buffered(), Format::bytes, 1024),
                requests(model));
        grid.getChildren().stream()
                .filter(ChartCard.class::isInstance)
                .forEach(chart -> GridPane.setVgrow(chart, Priority.ALWAYS));

        VBox main = growing(styled(new VBox(growing(grid), nodes(model), growing(newestLines(model))), "section"));
        main.setPrefWidth(0);
        HBox page = styled(new HBox(main, new SideCards(model, address)), "page");
        page.setMinHeight(USE_PREF_SIZE);
        setContent(page);
        setFitToWidth(true);
        setFitToHeight(true);
        setHbarPolicy(ScrollBarPolicy.NEVER);
    }

    /** The standard skin caches the content as one picture, which any changed figure would have painted again in full. */
    @Override
    protected Skin<?> createDefaultSkin() {
        ScrollPaneSkin skin = new ScrollPaneSkin(this);
        skin.getChildren().forEach(part -> part.setCache(false));
        return skin;
    }

    private static Node process(OverviewViewModel model, Role role) {
        ObservableValue<Phase> phase = model.reading.map(
                now -> now.process(role).map(ProcessStatus::state).orElse(Phase.STOPPED));
        ObservableValue<Integer> restarts = model.reading.map(
                now -> now.process(role).map(ProcessStatus::restarts).orElse(0));
        GridPane figures = styled(columns(3), "figures");
        // Memory is the longest figure.
        figures.getColumnConstraints().get(0).setPercentWidth(27);
        figures.getColumnConstraints().get(1).setPercentWidth(40);
        figures.addRow(
                0,
                small("CPU", model.cpu(role)),
                small("Memory", model.figure(role, process -> memory(process.memoryBytes()))),
                styledIf(
                        restarts.map(count -> count > 0), "caution", small("Restarts", restarts.map(String::valueOf))));
        ObservableValue<String> standstill =
                model.reading.map(now -> role == Role.GAME ? now.now().standstill() : "");
        Label state = label(model.reading
                .map(now -> now.process(role).map(now.now()::stateOf).orElse("stopped"))
                .map(word -> word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1)));
        state.setGraphic(light(phase));
        styledIf(standstill.map(why -> !why.isEmpty()), "held", state);
        VBox card = styled(
                new VBox(
                        row(label(Format.title(role), "heading"), new Spacer(), state),
                        label(
                                model.figure(
                                        role,
                                        process -> "pid " + process.pid() + " · up "
                                                + Format.duration(process.uptimeMillis())),
                                "muted",
                                "small"),
                        figures),
                "box");
        card.setId(Format.word(role) + "-card");
        return card;
    }

    private static Node nodes(OverviewViewModel model) {
        ObservableValue<List<OverviewViewModel.NodeRow>> rows = model.nodes();
        LiveTable<OverviewViewModel.NodeRow> table =
                new LiveTable<>(rows, row -> row.place() + row.process().role(), new SimpleStringProperty(""));
        table.setId("nodes");
        table.text("Node", 170, OverviewViewModel.NodeRow::place);
        table.text("Process", 90, row -> Format.title(row.process().role()));
        table.text("State", 90, row -> Format.title(row.process().state()));
        table.number(
                "Players",
                70,
                row -> row.process().role() == Role.GATEWAY ? row.process().players() : -1,
                count -> count < 0 ? Format.NONE : Format.count((long) count));
        table.number("CPU", 70, OverviewViewModel.NodeRow::load, Format::percent);
        table.number("Memory", 80, row -> row.process().memoryBytes(), bytes -> memory((long) bytes));
        table.number("Up", 90, row -> row.process().uptimeMillis(), millis -> Format.duration((long) millis));
        table.count("Restarts", 70, row -> row.process().restarts());
        table.flag(row -> row.process().state() != Phase.RUNNING);
        // With its heading, and scrolling from the seventh row on.
        table.minHeightProperty().bind(rows.map(all -> (Math.min(all.size(), 6) + 1.25) * table.getFixedCellSize()));
        table.prefHeightProperty().bind(table.minHeightProperty());
        return shownIf(rows.map(all -> !all.isEmpty()), table);
    }

    /** In whole megabytes, so that an idle process does not keep the window painting. */
    private static String memory(long bytes) {
        return bytes == 0 ? Format.NONE : Format.count(bytes >> 20) + " MB";
    }

    private static Node small(String name, ObservableValue<String> value) {
        return new VBox(label(name, "muted", "small"), label(value));
    }

    private static Node requests(OverviewViewModel model) {
        Function<ToLongFunction<Requests>, ObservableValue<String>> count = counter -> model.reading.map(
                now -> Format.count(counter.applyAsLong(now.now().requests())));
        return card(
                "Requests",
                figure("Received", count.apply(Requests::received)),
                figure("Handled", count.apply(Requests::handled)),
                figure("Refused", count.apply(Requests::refused)),
                styledIf(
                        model.reading.map(now -> now.now().requests().failed() > 0),
                        "bad",
                        figure("Failed", count.apply(Requests::failed))),
                figure("Waiting", count.apply(Requests::waiting)));
    }

    private static Node newestLines(OverviewViewModel model) {
        LogList lines = new LogList(
                model.newestLines,
                new SimpleStringProperty("The newest log lines will appear here."),
                new SimpleBooleanProperty(true));
        lines.setPrefHeight(4 * LogList.ROW_HEIGHT + 2);
        lines.setFocusTraversable(false);

        return lines;
    }
}
