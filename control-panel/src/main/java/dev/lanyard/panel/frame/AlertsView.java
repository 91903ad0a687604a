package dev.lanyard.panel.frame;

import static dev.lanyard.panel.widgets.Widgets.shownIf;
import static dev.lanyard.panel.widgets.Widgets.styled;

import dev.lanyard.panel.widgets.Banner;
import java.util.List;
import javafx.beans.binding.Bindings;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.ScrollPane;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** A banner for each of the game's alerts. Many of them scroll, so that the page keeps its room. */
final class AlertsView extends ScrollPane {
    private static final double MAX_HEIGHT = 132;

    AlertsView(ObservableValue<List<String>> alerts) {
        setId("alerts");
        VBox rows = styled(new VBox(), "banners");
        var unused = alerts.subscribe(texts -> rows.getChildren()
                .setAll(texts.stream()
                        .map(text -> new Banner("warning", Feather.ALERT_TRIANGLE, new SimpleStringProperty(text)))
                        .toList()));
        setContent(rows);
        setFitToWidth(true);
        prefViewportHeightProperty().bind(Bindings.min(rows.heightProperty(), MAX_HEIGHT));
        setMinHeight(USE_PREF_SIZE);
        shownIf(alerts.map(texts -> !texts.isEmpty()), this);
    }
}
