package dev.lanyard.panel.widgets;

import dev.lanyard.panel.model.Format;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.control.Label;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.Ikon;
import org.kordamp.ikonli.javafx.FontIcon;

/** A message across a page, with what can be done about it. It takes no room while its text is empty. */
public final class Banner extends HBox {
    private static final int MAX_CHARACTERS = 1500;

    /**
     * Makes a banner.
     *
     * @param kind {@code danger}, {@code warning} or {@code info}
     */
    public Banner(String kind, Ikon icon, ObservableValue<String> text, Node... actions) {
        getStyleClass().addAll("row", "banner", kind + "-banner");
        Label words = Widgets.wrapped(Widgets.label(text.map(all -> Format.clip(all, MAX_CHARACTERS)), "words"));
        words.setMaxWidth(Double.MAX_VALUE);
        getChildren().addAll(new FontIcon(icon), Widgets.growing(words));
        getChildren().addAll(actions);
        setMinHeight(USE_PREF_SIZE);
        Widgets.shownIf(words.textProperty().isNotEmpty(), this);
    }
}
