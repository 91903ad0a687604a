package dev.lanyard.panel.settings;

import static dev.lanyard.panel.widgets.Widgets.button;
import static dev.lanyard.panel.widgets.Widgets.filterBox;
import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.shownIf;
import static dev.lanyard.panel.widgets.Widgets.styled;

import atlantafx.base.theme.Styles;
import dev.lanyard.panel.widgets.Banner;
import dev.lanyard.settings.Setting.Effect;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javafx.scene.control.Button;
import javafx.scene.input.KeyCombination;
import javafx.scene.input.KeyEvent;
import javafx.scene.layout.VBox;
import org.controlsfx.control.PropertySheet;
import org.kordamp.ikonli.feather.Feather;

/** The sheet of settings, with what is unsaved and what awaits a restart. */
public final class SettingsView extends VBox {
    private static final KeyCombination SAVE = KeyCombination.valueOf("Shortcut+S");

    public SettingsView(SettingsViewModel model) {
        getStyleClass().add("page");
        Button save = styled(button("Save", Feather.SAVE, model::save), Styles.ACCENT);
        save.disableProperty().bind(model.canSave.not());
        Button revert = button("Revert", Feather.ROTATE_CCW, model::revert);
        revert.disableProperty().bind(model.edited.not());
        Banner restart = new Banner(
                "info",
                Feather.INFO,
                model.pending.map(SettingsView::restartNote),
                button("Restart now", Feather.REFRESH_CW, model::restart));
        getChildren()
                .addAll(
                        row(
                                growing(filterBox("Filter settings", model.search)),
                                button("Open folder", Feather.FOLDER, model::openFolder),
                                revert,
                                save),
                        new Banner(
                                "danger",
                                Feather.ALERT_OCTAGON,
                                model.fileError,
                                button("Read again", Feather.REFRESH_CW, model::refresh)),
                        restart,
                        shownIf(model.matches.map(List::isEmpty), label("No setting matches the filter.", "muted")),
                        growing(sheet(model)),
                        label(model.summary, "muted"));
        addEventFilter(KeyEvent.KEY_PRESSED, event -> {
            if (SAVE.match(event)) {
                model.save();
            }
        });
    }

    private static PropertySheet sheet(SettingsViewModel model) {
        Map<Field, FieldEditor> editors =
                model.fields.stream().collect(Collectors.toMap(field -> field, FieldEditor::new));
        PropertySheet sheet = new PropertySheet();
        sheet.setModeSwitcherVisible(false);
        sheet.setSearchBoxVisible(false);
        sheet.setPropertyEditorFactory(item -> ((FieldEditor) item).editor());
        sheet.setPrefHeight(0);
        var unused = model.matches.subscribe(fields ->
                sheet.getItems().setAll(fields.stream().map(editors::get).toList()));
        return sheet;
    }

    private static String restartNote(Effect pending) {
        return switch (pending) {
            case AT_ONCE -> "";
            case GAME_RESTART ->
                "Saved. The game has to restart for this to apply; players see a pause, and the match goes on.";
            case FULL_RESTART ->
                "Saved. The whole server has to restart for this to apply; players drop, and those who can resume go on.";
        };
    }
}
