package dev.lanyard.panel.frame;

import static dev.lanyard.panel.widgets.Widgets.menuItem;
import static dev.lanyard.panel.widgets.Widgets.styled;
import static dev.lanyard.panel.widgets.Widgets.styledIf;

import atlantafx.base.controls.Spacer;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.widgets.Page;
import java.util.Locale;
import javafx.geometry.Orientation;
import javafx.geometry.Side;
import javafx.scene.control.Button;
import javafx.scene.control.MenuButton;
import javafx.scene.control.SeparatorMenuItem;
import javafx.scene.layout.VBox;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The navigation, and the menu that opens another game. */
final class Sidebar extends VBox {
    Sidebar(Pages pages, Shortcuts keys, Shell shell, Desktop desktop) {
        getStyleClass().add("sidebar");
        for (Page page : pages.all) {
            String number = String.valueOf(pages.all.indexOf(page) + 1);
            Button link = keys.button(
                    page.title(), page.icon(), "Shortcut+" + number, page.title(), () -> pages.current.set(page));
            link.setId("go-" + page.title().toLowerCase(Locale.ROOT));
            link.setMaxWidth(Double.MAX_VALUE);
            getChildren().add(styledIf(pages.current.map(page::equals), "current", styled(link, "link")));
        }

        Runnable openJar = () -> desktop.chooseJar(jar -> shell.open(jar.toString()));
        Runnable openFolder = () -> desktop.chooseFolder(folder -> shell.open(folder.toString()));
        MenuButton open = new MenuButton(
                "Open game",
                new FontIcon(Feather.FOLDER),
                menuItem(keys.add("Shortcut+O", "Jar…", openJar), openJar),
                menuItem(keys.add("Shortcut+Shift+O", "Folder…", openFolder), openFolder),
                new SeparatorMenuItem());
        shell.recentGames().forEach(game -> open.getItems().add(menuItem(game, () -> shell.open(game))));
        open.setPopupSide(Side.TOP);
        open.setMaxWidth(Double.MAX_VALUE);
        getChildren().addAll(new Spacer(Orientation.VERTICAL), open);
    }
}
