package dev.lanyard.panel.frame;

import static dev.lanyard.panel.widgets.Widgets.button;
import static dev.lanyard.panel.widgets.Widgets.iconButton;
import static dev.lanyard.panel.widgets.Widgets.shownIf;

import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Status;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.widgets.AttachWays;
import dev.lanyard.panel.widgets.Banner;
import javafx.beans.value.ObservableValue;
import javafx.scene.Node;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** How to attach a debugger, or how to make that possible. It takes no room until it is asked for. */
final class AttachView extends VBox {
    AttachView(FrameViewModel model, Desktop desktop) {
        setId("attach");
        getStyleClass().add("banners");
        setMinHeight(USE_PREF_SIZE);
        ObservableValue<Boolean> open = model.debugPort.map(port -> port > 0);
        Node openPort = button("Open the port", Feather.CROSSHAIR, model::openDebugPort);
        openPort.disableProperty().bind(model.notRunning);
        Banner headline = new Banner(
                "info",
                Feather.CROSSHAIR,
                model.status.map(AttachView::headline),
                shownIf(open.map(is -> !is), openPort),
                iconButton("Close", Feather.X, () -> model.attachShown.set(false)));
        getChildren().addAll(headline, shownIf(open, new AttachWays(model.debugPort, desktop)));
        shownIf(model.attachShown, this);
    }

    private static String headline(Status status) {
        int port = status.debugging().debugPort();
        if (port > 0) {
            return "A debugger on this machine can attach to 127.0.0.1:" + port
                    + ". Players stay connected at a breakpoint.";
        }
        return status.phase() == Phase.RUNNING
                ? "No port is open for a debugger yet. Opening one takes a new game process."
                : "A debugger can attach once the game is running.";
    }
}
