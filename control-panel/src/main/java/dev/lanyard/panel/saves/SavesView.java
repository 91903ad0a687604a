package dev.lanyard.panel.saves;

import static dev.lanyard.panel.widgets.Widgets.button;
import static dev.lanyard.panel.widgets.Widgets.filterBox;
import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.shownIf;
import static dev.lanyard.panel.widgets.Widgets.split;
import static dev.lanyard.panel.widgets.Widgets.styled;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.lanyard.admin.Backup;
import dev.lanyard.admin.Detail;
import dev.lanyard.panel.json.JsonTree;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.widgets.Banner;
import dev.lanyard.panel.widgets.LiveTable;
import dev.lanyard.panel.widgets.Widgets;
import java.util.Optional;
import javafx.geometry.Orientation;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextArea;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The saves and the backups on the left, and the selected save on the right. */
public final class SavesView extends VBox {
    private static final KeyCombination SAVE = KeyCombination.valueOf("Shortcut+S");

    public SavesView(SavesViewModel model) {
        getStyleClass().add("page");
        Node lists = split(Orientation.VERTICAL, 0.68, saves(model), backups(model.backups));
        getChildren()
                .addAll(
                        row(
                                growing(filterBox("Search names and saved data", model.search)),
                                label(model.summary, "muted"),
                                button("Refresh", Feather.REFRESH_CW, model::refresh)),
                        growing(split(Orientation.HORIZONTAL, 0.58, lists, open(model.open))));
    }

    private static Node saves(SavesViewModel model) {
        LiveTable<Detail.FoundSave> table = new LiveTable<>(model.rows, Detail.FoundSave::name, model.empty);
        table.setId("saves");
        table.text("Save", 190, row -> row.name() + (row.playing() ? " (playing)" : ""));
        table.number("Changed", 130, Detail.FoundSave::saved, time -> Format.dayAndTime((long) time));
        table.number("Size", 66, Detail.FoundSave::length, Format::bytes);
        table.text("Data", 170, Detail.FoundSave::excerpt);
        table.chosen()
                .addListener((observed, before, now) ->
                        model.open.select(now.map(Detail.FoundSave::name).orElse("")));
        table.disableProperty().bind(model.open.editing);
        return styled(new VBox(growing(table)), "pane-part");
    }

    private static Node backups(BackupsViewModel model) {
        LiveTable<Backup> table = new LiveTable<>(model.rows, Backup::name, model.empty);
        table.setId("backups");
        table.text("Backup", 300, Backup::name);
        table.number("Made", 130, Backup::time, time -> Format.dayAndTime((long) time));
        table.number("Size", 76, Backup::bytes, Format::bytes);
        Button restore = button(
                "Restore…", Feather.ROTATE_CCW, () -> table.chosen().get().ifPresent(model::restore));
        restore.disableProperty().bind(table.chosen().map(Optional::isEmpty));
        return styled(new VBox(row(label("Backups", "heading"), new Spacer(), restore), growing(table)), "pane-part");
    }

    private static Node open(OpenSaveViewModel model) {
        JsonTree tree = new JsonTree(model.tree, model.empty);
        tree.setId("save");
        TextArea editor = styled(new TextArea(), "details");
        editor.setId("save-text");
        editor.setAccessibleText("The save as JSON");
        editor.textProperty().bindBidirectional(model.text);
        editor.addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (SAVE.match(event)) {
                model.apply();
            }
        });
        Node reading = Widgets.rigid(
                row(button("Delete…", Feather.TRASH_2, model::delete), button("Edit", Feather.EDIT_2, model::edit)));
        reading.disableProperty().bind(model.save.map(Optional::isEmpty));
        Node editing = Widgets.rigid(row(
                button("Cancel", Feather.X, model::cancel),
                styled(button("Save", Feather.SAVE, model::apply), Styles.ACCENT)));
        editing.disableProperty().bind(model.busy);
        Banner refusal = new Banner("danger", Feather.ALERT_OCTAGON, model.refusal);
        refusal.setId("save-refusal");
        return styled(
                new VBox(
                        row(
                                label(model.title, "heading"),
                                new Spacer(),
                                shownIf(model.editing.not(), reading),
                                shownIf(model.editing, editing)),
                        refusal,
                        shownIf(model.editing.not(), growing(tree)),
                        shownIf(model.editing, growing(editor))),
                "pane-part");
    }
}
