package dev.lanyard.panel.state;

import static dev.lanyard.panel.widgets.Widgets.button;
import static dev.lanyard.panel.widgets.Widgets.filterBox;
import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.menuItem;
import static dev.lanyard.panel.widgets.Widgets.outcome;
import static dev.lanyard.panel.widgets.Widgets.rigid;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.shownIf;
import static dev.lanyard.panel.widgets.Widgets.split;
import static dev.lanyard.panel.widgets.Widgets.styled;
import static dev.lanyard.panel.widgets.Widgets.styledIf;

import atlantafx.base.theme.Styles;
import dev.lanyard.panel.json.JsonTree;
import dev.lanyard.panel.json.RowAction;
import dev.lanyard.panel.map.MapView;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.past.ActionsView;
import dev.lanyard.panel.past.ChangesView;
import dev.lanyard.panel.past.EventsView;
import dev.lanyard.panel.past.TimeBar;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.geometry.Orientation;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.input.KeyCode;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The time slider over the state's tree and what goes with it. Below are the game's commands, or what a past moment offers. */
public final class StateView extends VBox {
    public StateView(StateViewModel model) {
        getStyleClass().add("page");
        setId("state-page");
        TimeBar time = new TimeBar(model.cursor);
        addEventFilter(KeyEvent.KEY_PRESSED, time::handle);
        getChildren()
                .addAll(
                        time,
                        growing(split(Orientation.HORIZONTAL, 0.44, tree(model), side(model))),
                        shownIf(model.live, console(model.console)),
                        new ActionsView(model.actions));
    }

    private static Node tree(StateViewModel model) {
        Button step = button("Step one tick", Feather.SKIP_FORWARD, model::step);
        step.disableProperty().bind(model.cannotStep);
        JsonTree tree = new JsonTree(
                model.tree,
                model.empty,
                new RowAction("Edit", KeyCode.F2, model::canEdit, model::edit),
                new RowAction("Who changed this?", KeyCode.W, StateViewModel::hasHistory, model::whoChanged));
        tree.setId("state");
        return styled(
                new VBox(
                        row(growing(filterBox("Search the state", model.tree.search)), shownIf(model.live, step)),
                        growing(tree),
                        shownIf(model.live, label(model.summary, "muted", "small"))),
                "pane-part");
    }

    private static Node side(StateViewModel model) {
        HBox tabs = styled(row(), "tabs");
        StackPane parts = new StackPane();
        parts.setMinSize(0, 0);
        for (StateViewModel.Side side : StateViewModel.Side.values()) {
            Button tab = rigid(styled(new Button(Format.title(side)), Styles.FLAT));
            tab.setId("show-" + Format.word(side));
            tab.setMnemonicParsing(false);
            tab.setOnAction(event -> model.side.set(side));
            if (side == StateViewModel.Side.VIEWS) {
                tab.textProperty()
                        .bind(model.views.player.map(
                                name -> name.isEmpty() ? "Views" : "Views of " + Format.clip(name, 16)));
            }
            tabs.getChildren().add(styledIf(model.side.isEqualTo(side), "current", tab));
            // Each is built when it is first shown, or opening the page would hold the window up.
            ObjectProperty<Node> part = new SimpleObjectProperty<>();
            var unused = model.side.subscribe(now -> {
                if (now == side && part.get() == null) {
                    part.set(shownIf(model.side.isEqualTo(side), part(model, side)));
                    parts.getChildren().add(part.get());
                }
            });
        }
        return styled(new VBox(tabs, growing(parts)), "pane-part");
    }

    private static Node part(StateViewModel model, StateViewModel.Side side) {
        return switch (side) {
            case MAP -> new MapView(model.map);
            case TIMELINE -> new EventsView(model.events, model.actions);
            case CHANGES -> new ChangesView(model.changes);
            case VIEWS -> styled(new JsonTree(model.views.tree, model.views.empty), "player-views");
        };
    }

    private static Node console(ConsoleViewModel model) {
        TextField line = styled(new TextField(), "editor");
        line.setId("command");
        line.setPromptText("One of the game's own commands");
        line.setAccessibleText(line.getPromptText());
        line.textProperty().bindBidirectional(model.line);
        line.setOnAction(event -> model.run());

        MenuButton all = rigid(new MenuButton("Commands"));
        all.setPopupSide(Side.TOP);
        var unused = model.commands.subscribe(commands -> all.getItems()
                .setAll(commands.stream()
                        .map(command -> menuItem(command.usage(), () -> {
                            model.line.set(command.name() + " ");
                            line.requestFocus();
                            line.end();
                        }))
                        .toList()));

        HBox entry = row(all, growing(line), button("Run", Feather.TERMINAL, model::run));
        entry.disableProperty().bind(model.commands.map(List::isEmpty));
        VBox console = styled(new VBox(entry, label(model.usage, "muted"), outcome(model.outcome)), "pane-part");
        console.setId("console");
        return console;
    }
}
