package dev.lanyard.panel.state;

import static dev.lanyard.panel.widgets.Widgets.button;
import static dev.lanyard.panel.widgets.Widgets.filterBox;
import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.menuItem;
import static dev.lanyard.panel.widgets.Widgets.outcome;
import static dev.lanyard.panel.widgets.Widgets.rigid;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.styled;

import dev.lanyard.panel.json.JsonTree;
import java.util.List;
import javafx.geometry.Side;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.TextField;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The state's tree, with the line for the game's commands below it. */
public final class StateView extends VBox {
    public StateView(StateViewModel model) {
        getStyleClass().add("page");
        Button step = button("Step one tick", Feather.SKIP_FORWARD, model::step);
        step.disableProperty().bind(model.cannotStep);
        JsonTree tree = new JsonTree(model.tree, model.empty);
        tree.setId("state");
        getChildren()
                .addAll(
                        row(
                                growing(filterBox("Search names and values", model.tree.search)),
                                label(model.summary, "muted"),
                                step),
                        growing(tree),
                        console(model.console));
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
