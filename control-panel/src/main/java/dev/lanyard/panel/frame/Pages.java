package dev.lanyard.panel.frame;

import dev.lanyard.admin.Level;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.panel.controllers.ControllersView;
import dev.lanyard.panel.controllers.ControllersViewModel;
import dev.lanyard.panel.logs.LogsView;
import dev.lanyard.panel.logs.LogsViewModel;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.GameOffer;
import dev.lanyard.panel.model.JoinAddress;
import dev.lanyard.panel.model.ServerModel;
import dev.lanyard.panel.overview.OverviewView;
import dev.lanyard.panel.overview.OverviewViewModel;
import dev.lanyard.panel.past.SourceViewModel;
import dev.lanyard.panel.players.PlayersView;
import dev.lanyard.panel.players.PlayersViewModel;
import dev.lanyard.panel.recordings.RecordingsView;
import dev.lanyard.panel.recordings.RecordingsViewModel;
import dev.lanyard.panel.recordings.ReplayProcess;
import dev.lanyard.panel.saves.SavesView;
import dev.lanyard.panel.saves.SavesViewModel;
import dev.lanyard.panel.settings.SettingsView;
import dev.lanyard.panel.settings.SettingsViewModel;
import dev.lanyard.panel.state.StateView;
import dev.lanyard.panel.state.StateViewModel;
import dev.lanyard.panel.traffic.TrafficView;
import dev.lanyard.panel.traffic.TrafficViewModel;
import dev.lanyard.panel.widgets.Page;
import dev.lanyard.supervisor.data.Launch;
import dev.lanyard.tools.replay.PastProcess;
import java.util.List;
import java.util.concurrent.Executors;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import org.kordamp.ikonli.feather.Feather;

/** Every page, in the order of the navigation, and which of them is open. */
final class Pages {
    final List<Page> all;
    final ObjectProperty<Page> current = new SimpleObjectProperty<>();

    private final LogsViewModel log;
    private final SourceViewModel history;
    private final Page logs;
    private final Page settings;
    private boolean onScreen = true;

    Pages(Launch launch, ServerModel serverModel, JoinAddress address, Desktop desktop, Background background) {
        OverviewViewModel overview = new OverviewViewModel(serverModel, desktop);
        log = new LogsViewModel(serverModel, desktop, launch.logFolder());
        logs = new Page("Logs", Feather.FILE_TEXT, log, () -> new LogsView(log));
        GameOffer offer = new GameOffer(serverModel);
        TrafficViewModel messages = new TrafficViewModel(serverModel, offer, background);
        Page traffic = new Page("Traffic", Feather.REPEAT, messages, () -> new TrafficView(messages));
        // A replay may take long, and must not hold up the work of the other pages.
        Background replays =
                new Background(Executors.newCachedThreadPool(Daemons.named("panel-past")), background.ui());
        history = new SourceViewModel(PastProcess.opener(launch.argument()), launch.data(), replays);
        StateViewModel state = new StateViewModel(serverModel, offer, desktop, background, history, launch.game());
        Page statePage = new Page("State", Feather.LAYERS, state, () -> new StateView(state));
        SavesViewModel saves = new SavesViewModel(serverModel, desktop, background);
        RecordingsViewModel recordings = new RecordingsViewModel(
                serverModel, desktop, background, launch.recordingsFolder(), new ReplayProcess(launch), file -> {
                    state.open(file);
                    current.set(statePage);
                });
        PlayersViewModel players =
                new PlayersViewModel(serverModel, desktop, name -> showLog(Level.DEBUG, name), name -> {
                    messages.showOnly(name);
                    current.set(traffic);
                });
        ControllersViewModel controllers =
                new ControllersViewModel(serverModel, desktop, background, state::rewindBefore);
        SettingsViewModel form =
                new SettingsViewModel(serverModel, desktop, background, launch.settingsFile(), launch.overrides());
        settings = new Page("Settings", Feather.SLIDERS, form, () -> new SettingsView(form));
        all = List.of(
                new Page("Overview", Feather.ACTIVITY, overview, () -> new OverviewView(overview, address)),
                logs,
                new Page("Players", Feather.USERS, players, () -> new PlayersView(players)),
                new Page("Controllers", Feather.CPU, controllers, () -> new ControllersView(controllers)),
                traffic,
                statePage,
                new Page("Saves", Feather.DATABASE, saves, () -> new SavesView(saves)),
                new Page("Recordings", Feather.FILM, recordings, () -> new RecordingsView(recordings)),
                settings);
        current.addListener((observed, before, now) -> setOnScreen(onScreen));
        current.set(all.get(0));
    }

    /** While the window is minimised, not even the open page works. */
    void setOnScreen(boolean onScreen) {
        this.onScreen = onScreen;
        all.forEach(page -> page.model().setShown(onScreen && page.equals(current.get())));
    }

    void close() {
        setOnScreen(false);
        history.close();
    }

    void showLog(Level least, String player) {
        log.showOnly(least, player);
        current.set(logs);
    }

    void showSettings() {
        current.set(settings);
    }
}
