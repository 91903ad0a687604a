package dev.lanyard.panel.frame;

import static dev.lanyard.panel.widgets.Widgets.styled;
import static dev.lanyard.panel.widgets.Widgets.styledIf;

import atlantafx.base.controls.Spacer;
import dev.lanyard.panel.widgets.Page;
import java.util.Locale;
import javafx.geometry.Orientation;
import javafx.scene.control.Button;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;

/** The navigation, and what can be done with the game's files. */
final class Sidebar extends VBox {
    Sidebar(Pages pages, Shortcuts keys, Shell shell, GameViewModel game, Runnable toggleDebugger) {
        getStyleClass().add("sidebar");
        for (Page page : pages.all) {
            String number = String.valueOf(pages.all.indexOf(page) + 1);
            Button link = keys.button(
                    page.title(), page.icon(), "Shortcut+" + number, page.title(), () -> pages.current.set(page));
            link.setId("go-" + page.title().toLowerCase(Locale.ROOT));
            link.setMaxWidth(Double.MAX_VALUE);
            getChildren().add(styledIf(pages.current.map(page::equals), "current", styled(link, "link")));
        }

        Button generate = keys.button(
                "Generate",
                Feather.CODE,
                "Shortcut+G",
                "Write the game's messages as C# and JavaScript",
                game::generate);
        generate.disableProperty().bind(game.generating);
        generate.setMaxWidth(Double.MAX_VALUE);
        Button debugger = keys.button(
                "Debugger",
                Feather.CROSSHAIR,
                "Shortcut+D",
                "Open a port for a debugger, and show how to attach one",
                toggleDebugger);
        debugger.setMaxWidth(Double.MAX_VALUE);
        getChildren()
                .addAll(
                        new Spacer(Orientation.VERTICAL),
                        styled(debugger, "link"),
                        styled(generate, "link"),
                        new GameMenu(game, keys, shell));
    }
}
