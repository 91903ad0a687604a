package dev.lanyard.panel.traffic;

import static dev.lanyard.panel.widgets.Widgets.button;
import static dev.lanyard.panel.widgets.Widgets.choice;
import static dev.lanyard.panel.widgets.Widgets.filterBox;
import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.holdOnReach;
import static dev.lanyard.panel.widgets.Widgets.iconButton;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.outcome;
import static dev.lanyard.panel.widgets.Widgets.rigid;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.split;
import static dev.lanyard.panel.widgets.Widgets.styled;
import static dev.lanyard.panel.widgets.Widgets.styledIf;
import static dev.lanyard.panel.widgets.Widgets.toggle;

import atlantafx.base.controls.Spacer;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.Reply;
import dev.lanyard.panel.json.JsonTree;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.widgets.LiveTable;
import java.util.List;
import java.util.Optional;
import javafx.beans.property.SimpleStringProperty;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.SplitPane;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** Filters above, the messages in the middle, and below them the selected one beside the test player's form. */
public final class TrafficView extends VBox {
    public TrafficView(TrafficViewModel model) {
        getStyleClass().add("page");
        VBox messages = styled(
                new VBox(
                        growing(table(model)),
                        row(label(model.summary, "muted"), new Spacer(), rigid(label(model.sampling, "caution")))),
                "pane-part");
        SplitPane below = split(Orientation.HORIZONTAL, 0.5, inspector(model), new SenderView(model.sender));
        getChildren().addAll(filters(model), growing(split(Orientation.VERTICAL, 0.6, messages, below)));
    }

    private static Node filters(TrafficViewModel model) {
        Filters filters = model.filters;
        TextField ids = styledIf(filters.idsInvalid, "invalid", filterBox("Ids or names; !6 hides", filters.ids));
        ids.setId("ids");
        return row(
                growing(filterBox("A player's whole name", filters.player)),
                growing(ids),
                choice(
                        List.of(Filters.Direction.values()),
                        filters.direction,
                        way -> way == Filters.Direction.BOTH ? "Both ways" : Format.title(way)),
                toggle("Problems", filters.problemsOnly),
                toggle("Follow", model.following),
                iconButton("Clear the list", Feather.TRASH_2, model::clear));
    }

    private static Node table(TrafficViewModel model) {
        LiveTable<Captured> table = new LiveTable<>(
                model.rows,
                Captured::number,
                new SimpleStringProperty("Messages that pass the filters will appear here while this page is open."));
        table.setId("traffic");
        table.number("Time", 96, row -> row.message().time(), time -> Format.preciseTime((long) time));
        table.text("Way", 56, row -> Format.way(row.message()));
        table.text("Player", 150, row -> row.message().player());
        table.number("Id", 44, row -> row.message().id(), id -> String.valueOf((int) id));
        table.text("Type", 160, row -> row.message().type());
        table.number("Size", 60, row -> row.message().bytes(), Format::bytes);
        table.number("Handler", 66, row -> row.message().handlerNanos(), Format::nanos);
        table.text("Outcome", 220, row -> row.message().outcome());
        table.flag(row -> !row.message().ok());
        model.selected.bind(table.chosen().map(row -> row.map(Captured::message)));

        Runnable follow = () -> {
            if (model.following.get()) {
                table.getSelectionModel().clearSelection();
                table.showEnd();
            }
        };
        model.rows.addListener((observed, before, now) -> follow.run());
        model.following.addListener((observed, before, now) -> follow.run());
        holdOnReach(table, model.following, () -> model.rows.get().isEmpty());
        table.chosen().addListener((observed, before, now) -> now.ifPresent(row -> model.following.set(false)));
        table.setOnKeyPressed(event -> {
            if (event.getCode() == KeyCode.ESCAPE) {
                model.following.set(true);
            }
        });
        return table;
    }

    private static Node inspector(TrafficViewModel model) {
        Button edit = button("Edit and send", Feather.EDIT_2, model::editSelected);
        edit.disableProperty()
                .bind(model.selected.map(
                        message -> message.filter(Exchange::incoming).isEmpty()));
        Button hide = iconButton("Hide messages with this id", Feather.EYE_OFF, model::hideSelectedId);
        hide.disableProperty().bind(model.selected.map(Optional::isEmpty));
        JsonTree tree = new JsonTree(model.body, new SimpleStringProperty("Select a message to see what is in it."));
        tree.setId("body");
        Label title =
                label(model.selected.map(message -> message.map(Format::name).orElse("Message")), "heading");
        return styled(
                new VBox(
                        row(title, new Spacer(), hide, edit),
                        growing(tree),
                        outcome(model.selected.map(message -> Reply.refused(message.filter(one -> !one.ok())
                                .map(Exchange::outcome)
                                .orElse(""))))),
                "pane-part");
    }
}
