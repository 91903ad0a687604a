package dev.lanyard.panel.frame;

import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.light;
import static dev.lanyard.panel.widgets.Widgets.menuItem;
import static dev.lanyard.panel.widgets.Widgets.rigid;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.shownIf;
import static dev.lanyard.panel.widgets.Widgets.styled;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Status;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.JoinAddress;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The game's name, the server's controls and lights, and the address to give out. */
final class TopBar extends HBox {
    TopBar(FrameViewModel model, JoinAddress address, Shortcuts keys, Shell shell) {
        getStyleClass().addAll("row", "top-bar");
        Button start = styled(keys.button("Start", Feather.PLAY, "F5", "Start the server", model::start), "start");
        start.disableProperty().bind(model.cannotStart);
        Button stop = keys.button("Stop", Feather.SQUARE, "Shift+F5", "Shut the server down in order", model::stop);
        stop.disableProperty().bind(model.cannotStop);
        Button restart = keys.button(
                "Restart",
                Feather.REFRESH_CW,
                "Shortcut+R",
                "Restart the game; players stay connected",
                model::restart);
        MenuButton more = rigid(new MenuButton(
                "",
                null,
                menuItem(
                        keys.add("Shortcut+Shift+R", "Restart the gateway too", model::restartAll),
                        model::restartAll)));
        more.setAccessibleText("Other ways to restart");
        HBox restarts = new HBox(styled(restart, Styles.LEFT_PILL), styled(more, Styles.RIGHT_PILL, "more"));
        restarts.setAlignment(Pos.CENTER);
        restarts.disableProperty().bind(model.cannotRestart);

        Label joinAt = label(address.current(), "address");
        joinAt.setId("address");
        Button copy = keys.button("", Feather.COPY, "Shortcut+Shift+C", "Copy the address", address::copy);
        copy.setId("copy-address");
        Button theme = keys.button("", Feather.SUN, "Shortcut+T", "Switch between dark and light", shell::switchTheme);
        Label game = label(model.status.map(Status::game), "game-name");
        game.setGraphic(new FontIcon(Feather.BOX));
        getChildren()
                .addAll(
                        game,
                        start,
                        stop,
                        restarts,
                        lamp(model, Role.GATEWAY),
                        lamp(model, Role.GAME),
                        new Spacer(),
                        shownIf(address.current().isNotEmpty(), styled(row(joinAt, copy), "address-box")),
                        theme);
    }

    private static Label lamp(FrameViewModel model, Role role) {
        ObservableValue<Phase> phase = model.phase(role);
        Label lamp = rigid(label(
                phase.map(now -> Format.title(role) + (now == Phase.RUNNING ? "" : " " + Format.word(now))), "lamp"));
        lamp.setId(Format.word(role) + "-light");
        lamp.setGraphic(light(phase));
        return lamp;
    }
}
