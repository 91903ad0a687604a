package dev.lanyard.panel.widgets;

import static dev.lanyard.panel.widgets.Widgets.iconButton;
import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.row;

import atlantafx.base.controls.Spacer;
import dev.lanyard.panel.model.Desktop;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Label;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** How each debugger attaches to a port on this machine, ready to be copied. */
public final class AttachWays extends VBox {
    private final ObservableValue<? extends Number> port;
    private final Desktop desktop;

    public AttachWays(ObservableValue<? extends Number> port, Desktop desktop) {
        this.port = port;
        this.desktop = desktop;
        getStyleClass().add("ways");
        add("IntelliJ IDEA", "Run > Edit Configurations > + > Remote JVM Debug, host 127.0.0.1, port %d");
        add(
                "VS Code launch.json",
                "{\"type\":\"java\", \"name\":\"Lanyard\", \"request\":\"attach\", \"hostName\":\"127.0.0.1\", \"port\":%d}");
        add("jdb", "jdb -connect com.sun.jdi.SocketAttach:hostname=127.0.0.1,port=%d");
    }

    private void add(String tool, String pattern) {
        Label how = label(port.map(number -> pattern.replace("%d", number.toString())), "how");
        getChildren().add(row(label(tool, "muted", "tool"), how, new Spacer(), iconButton("Copy", Feather.COPY, () -> {
            desktop.copy(how.getText());
            desktop.done("Copied.");
        })));
    }
}
