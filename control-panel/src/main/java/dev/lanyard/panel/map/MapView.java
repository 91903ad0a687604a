package dev.lanyard.panel.map;

import static dev.lanyard.panel.widgets.Widgets.growing;
import static dev.lanyard.panel.widgets.Widgets.iconButton;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.menuItem;
import static dev.lanyard.panel.widgets.Widgets.placeholder;
import static dev.lanyard.panel.widgets.Widgets.rigid;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.shownIf;
import static dev.lanyard.panel.widgets.Widgets.styled;

import atlantafx.base.theme.Styles;
import java.util.List;
import java.util.stream.IntStream;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.control.Tooltip;
import javafx.scene.layout.HBox;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.shape.Circle;
import org.kordamp.ikonli.feather.Feather;

/** The map, under the choice of room and the key to its colours. */
public final class MapView extends VBox {
    public MapView(MapViewModel model) {
        setId("map");
        getStyleClass().add("pane-part");
        MenuButton rooms = styled(new MenuButton(), Styles.FLAT);
        rooms.setMnemonicParsing(false);
        rooms.textProperty().bind(model.room);
        var unused = model.rooms.subscribe(all -> rooms.getItems()
                .setAll(all.stream()
                        .limit(100)
                        .map(room -> menuItem(room, () -> model.room.set(room)))
                        .toList()));

        HBox key = row();
        key.setMinWidth(0);
        ObservableValue<List<String>> groups = model.picture.map(MapViewModel.Picture::groups);
        key.setUserData(groups.subscribe(all -> key.getChildren()
                .setAll(IntStream.range(0, Math.min(all.size(), MapCanvas.COLOURS))
                        .mapToObj(i -> entry(all.get(i), i))
                        .toList())));

        ObservableValue<Boolean> empty = model.rooms.map(List::isEmpty);
        Label note = placeholder(
                new SimpleStringProperty(
                        "Whatever in a room has coordinates will appear here: x with y or z, posX with posY, or a position that holds them."));
        Button flip = rigid(styled(new Button(), Styles.FLAT));
        flip.textProperty().bind(model.picture.map(picture -> picture.yDown() ? "y ↓" : "y ↑"));
        flip.setTooltip(new Tooltip("Turn the map upside down"));
        flip.setOnAction(event -> model.flip());
        HBox bar = row(
                rooms,
                growing(key),
                iconButton("Fit the map to what is in it now", Feather.MAXIMIZE, model::fit),
                flip);
        getChildren()
                .addAll(
                        shownIf(empty.map(is -> !is), bar),
                        growing(new StackPane(new MapCanvas(model), shownIf(empty, note))));
    }

    private static Label entry(String group, int colour) {
        Label entry = label(group, "muted", "small");
        entry.setGraphic(styled(new Circle(4), "ink", "group-" + colour));
        return entry;
    }
}
