package dev.lanyard.panel.past;

import static dev.lanyard.panel.widgets.Widgets.button;
import static dev.lanyard.panel.widgets.Widgets.iconButton;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.shownIf;
import static dev.lanyard.panel.widgets.Widgets.styled;

import atlantafx.base.controls.Spacer;
import dev.lanyard.panel.widgets.AttachWays;
import dev.lanyard.panel.widgets.Banner;
import java.nio.file.Path;
import java.util.Optional;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The buttons for the moment at the cursor, and how to attach to a replay that waits. */
public final class ActionsView extends VBox {
    public ActionsView(ActionsViewModel model) {
        setId("moment");
        getStyleClass().add("pane-part");
        setMinHeight(USE_PREF_SIZE);
        Button rewind = button("Rewind the game to here", Feather.REWIND, model::rewind);
        rewind.disableProperty().bind(model.cannotRewind);
        ObservableValue<Optional<Path>> recording = model.cursor.source.recording;
        HBox buttons = row(
                label(
                        recording.map(file -> file.map(path -> "Recording " + path.getFileName())
                                .orElse("A moment of the game's own past")),
                        "muted"),
                new Spacer(),
                shownIf(recording.map(Optional::isEmpty), rewind),
                button("Debug this event", Feather.CROSSHAIR, model::debug),
                button("Save as test", Feather.CHECK_SQUARE, model::saveAsTest));
        VBox waiting = styled(
                new VBox(
                        new Banner(
                                "info",
                                Feather.CROSSHAIR,
                                model.debugged,
                                iconButton("Close", Feather.X, () -> model.debugged.set(""))),
                        new AttachWays(model.debugPort, model.desktop)),
                "banners");
        getChildren().addAll(shownIf(model.debugged.isNotEmpty(), waiting), buttons);
        shownIf(model.cursor.moment.map(Optional::isPresent), this);
    }
}
