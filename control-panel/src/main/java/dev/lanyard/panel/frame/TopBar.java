package dev.lanyard.panel.frame;

import static dev.lanyard.panel.widgets.Widgets.label;
import static dev.lanyard.panel.widgets.Widgets.light;
import static dev.lanyard.panel.widgets.Widgets.menuItem;
import static dev.lanyard.panel.widgets.Widgets.rigid;
import static dev.lanyard.panel.widgets.Widgets.row;
import static dev.lanyard.panel.widgets.Widgets.shownIf;
import static dev.lanyard.panel.widgets.Widgets.styled;
import static dev.lanyard.panel.widgets.Widgets.styledIf;

import atlantafx.base.controls.Spacer;
import atlantafx.base.theme.Styles;
import dev.lanyard.admin.Role;
import dev.lanyard.admin.Status;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.JoinAddress;
import java.util.List;
import javafx.beans.value.ObservableValue;
import javafx.geometry.Pos;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.ContentDisplay;
import javafx.scene.control.Label;
import javafx.scene.control.MenuButton;
import javafx.scene.layout.HBox;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The game's name, the server's controls and lights, and the address to give out. */
final class TopBar extends HBox {
    /** Below this width, the buttons whose icons speak for themselves lose their text. */
    private static final double ROOMY = 1270;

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
                "Restart the game, which ends the match; players stay connected",
                model::restart);
        MenuButton more = rigid(new MenuButton(
                "",
                null,
                menuItem("Restart and keep the match", model::restartKeeping),
                menuItem(
                        keys.add("Shortcut+Shift+R", "Restart the gateway too", model::restartAll),
                        model::restartAll)));
        more.setAccessibleText("Other ways to restart");
        HBox restarts = pills(restart, styled(more, "more"));
        restarts.disableProperty().bind(model.cannotRestart);

        Button reload = keys.button(
                "Reload", Feather.ZAP, "F9", "Compile the game and swap its code in; the state stays", model::reload);
        reload.disableProperty().bind(model.cannotReload);
        Button pause = keys.button("Pause", Feather.PAUSE, "F6", "Pause or resume game time", model::pauseOrResume);
        pause.setId("pause");
        pause.textProperty().bind(model.paused.map(paused -> paused ? "Resume" : "Pause"));
        var unused =
                model.paused.subscribe(paused -> pause.setGraphic(new FontIcon(paused ? Feather.PLAY : Feather.PAUSE)));
        pause.disableProperty().bind(model.cannotPause);
        styledIf(model.paused, Styles.ACCENT, pause);
        Button step = keys.button("Step", Feather.SKIP_FORWARD, "F7", "Pause, and run one tick", model::step);
        step.disableProperty().bind(model.cannotPause);
        Button mark = keys.button(
                "Mark bug",
                Feather.FLAG,
                "Shortcut+B",
                "Mark a bug: save a recording of what led here",
                model::markBug);
        mark.disableProperty().bind(model.cannotMark);
        for (Button button : List.of(start, stop, pause, step, mark)) {
            button.contentDisplayProperty()
                    .bind(widthProperty()
                            .map(width ->
                                    width.doubleValue() < ROOMY ? ContentDisplay.GRAPHIC_ONLY : ContentDisplay.LEFT));
        }
        // Otherwise the bar could never become narrower than it is with every text shown.
        setMinWidth(0);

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
                        reload,
                        pills(pause, step),
                        mark,
                        new VBox(lamp(model, Role.GATEWAY), lamp(model, Role.GAME)),
                        new Spacer(),
                        shownIf(address.current().isNotEmpty(), rigid(styled(row(joinAt, copy), "address-box"))),
                        theme);
    }

    private static HBox pills(Node left, Node right) {
        HBox pills = new HBox(styled(left, Styles.LEFT_PILL), styled(right, Styles.RIGHT_PILL));
        pills.setAlignment(Pos.CENTER);
        return pills;
    }

    private static Label lamp(FrameViewModel model, Role role) {
        ObservableValue<String> state = model.state(role);
        Label lamp = label(state.map(now -> (Format.title(role) + " " + now).strip()), "lamp");
        lamp.setId(Format.word(role) + "-light");
        lamp.setGraphic(light(model.phase(role)));
        styledIf(model.held.map(held -> role == Role.GAME && !held.isEmpty()), "held", lamp);
        return lamp;
    }
}
