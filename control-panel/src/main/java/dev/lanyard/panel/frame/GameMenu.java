package dev.lanyard.panel.frame;

import static dev.lanyard.panel.widgets.Widgets.menuItem;

import dev.lanyard.storage.project.Templates;
import java.util.List;
import javafx.geometry.Side;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;
import org.kordamp.ikonli.feather.Feather;
import org.kordamp.ikonli.javafx.FontIcon;

/** The menu that makes and opens games, and brings this one to its clients. */
final class GameMenu extends MenuButton {
    private final Shortcuts keys;

    GameMenu(GameViewModel model, Shortcuts keys, Shell shell) {
        super("Game", new FontIcon(Feather.FOLDER));
        this.keys = keys;
        setId("game-menu");
        setPopupSide(Side.TOP);
        setMaxWidth(Double.MAX_VALUE);

        Menu examples = new Menu("New from an example");
        var unused = model.templates.subscribe(names -> examples.getItems()
                .setAll(names.stream()
                        .filter(name -> !name.equals(Templates.DEFAULT))
                        .map(name -> menuItem(name + "…", () -> model.newGame(name)))
                        .toList()));
        Menu recent = new Menu("Open recent");
        shell.recentGames().forEach(game -> recent.getItems().add(menuItem(game, () -> shell.open(game))));
        getItems()
                .addAll(List.of(
                        item("Shortcut+N", "New game…", () -> model.newGame(Templates.DEFAULT)),
                        examples,
                        new SeparatorMenuItem(),
                        item("Shortcut+O", "Open a folder…", model::openFolder),
                        item("Shortcut+Shift+O", "Open a jar…", model::openJar),
                        recent,
                        new SeparatorMenuItem(),
                        menuItem("Show this game's files", model::showFiles),
                        menuItem("Install into Unity project…", model::installIntoUnity)));
    }

    private MenuItem item(String shortcut, String text, Runnable action) {
        return menuItem(keys.add(shortcut, text, action), action);
    }
}
