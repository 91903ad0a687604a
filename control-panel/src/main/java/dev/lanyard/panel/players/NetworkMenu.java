package dev.lanyard.panel.players;

import static dev.lanyard.panel.widgets.Widgets.menuItem;

import java.util.List;
import javafx.scene.control.Menu;
import javafx.scene.control.MenuButton;
import javafx.scene.control.MenuItem;
import javafx.scene.control.SeparatorMenuItem;

/** Gives the selected player a bad network, or from its submenu, everyone. */
final class NetworkMenu extends MenuButton {
    NetworkMenu(PlayersViewModel model) {
        super("Network");
        setId("network");
        setMinWidth(USE_PREF_SIZE);
        Menu everyone = new Menu("Everyone");
        for (List<NetworkViewModel.Choice> group : model.network.choices()) {
            if (!everyone.getItems().isEmpty()) {
                everyone.getItems().add(new SeparatorMenuItem());
            }
            for (NetworkViewModel.Choice choice : group) {
                MenuItem item = menuItem(choice.title(), () -> model.withSelected(choice.action()));
                item.disableProperty().bind(model.noPlayerSelected);
                getItems().add(item);
                everyone.getItems()
                        .add(menuItem(choice.title(), () -> choice.action().accept(null)));
            }
            getItems().add(new SeparatorMenuItem());
        }
        getItems().add(everyone);
    }
}
