package dev.lanyard.panel.past;

import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.iconButton;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.rigid;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.shownIf;

import dev.lanyard.admin.Past;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.widgets.LiveTable;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.control.TextField;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A value's changes under their plot, with all of the cursor's one below them. */
public final class ChangesView extends VBox {
    public ChangesView(ChangesViewModel model) {
        setId("changes");
        getStyleClass().add("pane-part");
        TextField path = field("A path, such as Players/*/Purse/gold", model.path, model);
        TextField condition = rigid(field("Such as < 0", model.condition, model));
        condition.setId("condition");
        condition.setPrefWidth(108);

        LiveTable<Past.ValueChange> table =
                new LiveTable<>(model.found.map(ChangeLog.Found::changes), change -> change, model.summary);
        table.number("Time", 82, change -> change.at().gameMillis(), time -> Format.gameTime((long) time));
        table.text("Change", 134, model::brief);
        table.text("Player", 56, Past.ValueChange::player);
        table.text("Method", 92, Past.ValueChange::method);
        table.text("Message", 104, change -> Format.withoutHeader(change.message()));
        table.track(model.current, model::choose);

        Label chosen = label(
                model.current.map(
                        change -> change.map(ChangesViewModel::describe).orElse("")),
                "chosen");
        chosen.setId("change");
        chosen.setWrapText(true);
        ObservableValue<Boolean> any = model.found.map(found -> found.count() > 0);
        getChildren()
                .addAll(
                        row(growing(path), condition, iconButton("Find the changes", Feather.SEARCH, model::search)),
                        shownIf(model.found.map(found -> !found.plot().isEmpty()), new ValuePlot(model)),
                        growing(table),
                        shownIf(any, chosen),
                        shownIf(any, label(model.summary, "muted", "small")));
    }

    private static TextField field(String prompt, StringProperty text, ChangesViewModel model) {
        TextField field = new TextField();
        field.setPromptText(prompt);
        field.setAccessibleText(prompt);
        field.textProperty().bindBidirectional(text);
        field.setOnAction(event -> model.search());
        return field;
    }
}
