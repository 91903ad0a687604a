package dev.lanyard.panel.frame;

import dev.lanyard.admin.Level;
import dev.lanyard.panel.controllers.ControllersView;
import dev.lanyard.panel.controllers.ControllersViewModel;
import dev.lanyard.panel.logs.LogsView;
import dev.lanyard.panel.logs.LogsViewModel;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.JoinAddress;
import dev.lanyard.panel.model.Session;
import dev.lanyard.panel.overview.OverviewView;
import dev.lanyard.panel.overview.OverviewViewModel;
import dev.lanyard.panel.players.PlayersView;
import dev.lanyard.panel.players.PlayersViewModel;
import dev.lanyard.panel.settings.SettingsView;
import dev.lanyard.panel.settings.SettingsViewModel;
import dev.lanyard.panel.widgets.Page;
import dev.lanyard.supervisor.Launch;
import java.util.List;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.kordamp.ikonli.feather.Feather;

/** Every page, in the order of the navigation, and which of them is open. */
final class Pages {
    final List<Page> all;
    final ObjectProperty<Page> current = new SimpleObjectProperty<>();

    private final LogsViewModel log;
    private final Page logs;
    private final Page settings;
    private boolean onScreen = true;

    Pages(Launch launch, Session session, JoinAddress address, Desktop desktop, Background background) {
        OverviewViewModel overview = new OverviewViewModel(session);
        log = new LogsViewModel(session, desktop, launch.logFolder());
        logs = new Page("Logs", Feather.FILE_TEXT, log, () -> new LogsView(log));
        PlayersViewModel players = new PlayersViewModel(session, desktop, name -> showLog(Level.DEBUG, name));
        ControllersViewModel controllers = new ControllersViewModel(session, desktop, background);
        SettingsViewModel form =
                new SettingsViewModel(session, desktop, background, launch.settingsFile(), launch.overrides());
        settings = new Page("Settings", Feather.SLIDERS, form, () -> new SettingsView(form));
        all = List.of(
                new Page("Overview", Feather.ACTIVITY, overview, () -> new OverviewView(overview, address)),
                logs,
                new Page("Players", Feather.USERS, players, () -> new PlayersView(players)),
                new Page("Controllers", Feather.CPU, controllers, () -> new ControllersView(controllers)),
                settings);
        current.addListener((observed, before, now) -> setOnScreen(onScreen));
        current.set(all.get(0));
    }

    /** While the window is minimised, not even the open page works. */
    void setOnScreen(boolean onScreen) {
        this.onScreen = onScreen;
        all.forEach(page -> page.model().setShown(onScreen && page.equals(current.get())));
    }

    void showLog(Level least, String player) {
        log.showOnly(least, player);
        current.set(logs);
    }

    void showSettings() {
        current.set(settings);
    }
}
