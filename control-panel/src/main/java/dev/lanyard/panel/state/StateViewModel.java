package dev.lanyard.panel.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.DistinctError;
import dev.lanyard.admin.Phase;
import dev.lanyard.panel.json.JsonRow;
import dev.lanyard.panel.json.JsonViewModel;
import dev.lanyard.panel.map.MapViewModel;
import dev.lanyard.panel.map.Survey;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Desktop;
import dev.lanyard.panel.model.GameOffer;
import dev.lanyard.panel.model.PageViewModel;
import dev.lanyard.panel.model.ServerModel;
import dev.lanyard.panel.past.ActionsViewModel;
import dev.lanyard.panel.past.ChangesViewModel;
import dev.lanyard.panel.past.CursorViewModel;
import dev.lanyard.panel.past.EventsViewModel;
import dev.lanyard.panel.past.PlayerViewsViewModel;
import dev.lanyard.panel.past.SourceViewModel;
import dev.lanyard.panel.past.StateAtCursor;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The game's state: live, or at the cursor of a history. The tree and the part beside it show the same moment. */
public final class StateViewModel extends PageViewModel {
    /** What is shown beside the tree. */
    enum Side {
        MAP,
        TIMELINE,
        CHANGES,
        VIEWS
    }

    private static final int BEATS_BETWEEN_SPANS = 4;
    private static final String WILL_APPEAR = "The game's rooms, players and timers will appear here.";

    final JsonViewModel tree;
    final ConsoleViewModel console;
    final MapViewModel map;
    final CursorViewModel cursor;
    final EventsViewModel events;
    final ChangesViewModel changes;
    final PlayerViewsViewModel views;
    final ActionsViewModel actions;
    final ObjectProperty<Side> side = new SimpleObjectProperty<>(Side.MAP);
    final BooleanProperty live = new SimpleBooleanProperty(true);
    final StringProperty summary = new SimpleStringProperty("");
    final ObservableValue<String> empty;
    final ObservableValue<Boolean> cannotStep;

    private final StringProperty absence = new SimpleStringProperty(WILL_APPEAR);
    private final ServerModel serverModel;
    private final GameOffer offer;
    private final Desktop desktop;
    private final SourceViewModel source;
    private final LiveState liveState;
    private final StateAtCursor atCursor;
    private long spanDue;
    private boolean shown;

    /**
     * Makes the page's model.
     *
     * @param game the folder into which a test is saved
     */
    public StateViewModel(
            ServerModel serverModel,
            GameOffer offer,
            Desktop desktop,
            Background background,
            SourceViewModel source,
            Path game) {
        this.serverModel = serverModel;
        this.offer = offer;
        this.desktop = desktop;
        this.source = source;
        tree = new JsonViewModel(background, 1);
        map = new MapViewModel(tree.selection, path -> {
            tree.reveal(path);
            side.set(Side.MAP);
        });
        liveState = new LiveState(serverModel, background, this::show, summary::set);
        console = new ConsoleViewModel(serverModel, offer, liveState::readSoon);
        cursor = new CursorViewModel(source, desktop);
        events = new EventsViewModel(cursor);
        changes = new ChangesViewModel(cursor);
        views = new PlayerViewsViewModel(cursor, background);
        actions = new ActionsViewModel(cursor, serverModel, desktop, game);
        atCursor = new StateAtCursor(cursor, new Arrivals());
        empty = tree.search.flatMap(typed ->
                absence.map(why -> typed.isBlank() || !why.equals(WILL_APPEAR) ? why : "Nothing matches the search."));
        cannotStep =
                serverModel.reading().map(reading -> !reading.whyGameIsSilent().isEmpty());
        cursor.moment.addListener((observed, before, now) -> live.set(cursor.isLive()));
        source.recording.addListener((observed, before, now) -> {
            showNothing(WILL_APPEAR);
            live.set(cursor.isLive());
        });
        live.addListener((observed, before, now) -> {
            liveState.forget();
            summary.set("");
            map.forgetTrails();
        });
        side.addListener((observed, before, now) -> showSide());
        tree.selection.addListener((observed, before, path) -> {
            if (path.size() >= 2 && path.get(0).equals("Players")) {
                views.player.set(path.get(1));
                if (path.size() == 2) {
                    side.set(Side.VIEWS);
                }
            }
        });
        refreshOn(serverModel.beats());
    }

    @Override
    public void setShown(boolean shown) {
        this.shown = shown;
        if (!shown) {
            cursor.stop();
        }
        showSide();
        super.setShown(shown);
    }

    public void open(Path recording) {
        source.open(recording);
    }

    public void rewindBefore(DistinctError error) {
        actions.rewindBefore(error);
    }

    @Override
    protected void refresh() {
        offer.refresh();
        if (serverModel.beats().get() >= spanDue && serverModel.status().phase() != Phase.STARTING) {
            spanDue = serverModel.beats().get() + BEATS_BETWEEN_SPANS;
            source.refresh();
        }
        if (live.get()) {
            liveState.refresh();
        } else if (side.get() == Side.MAP && !map.isEmpty()) {
            atCursor.fillTrails();
        }
    }

    void step() {
        serverModel.run(new Command.Step(), done -> liveState.readSoon());
    }

    /** The clock has none, and a whole section's would be too much to read. */
    static boolean hasHistory(JsonRow row) {
        return row.kind() != JsonRow.Kind.NOTE && row.path().size() > 1;
    }

    void whoChanged(JsonRow row) {
        changes.find(row.path());
        side.set(Side.CHANGES);
    }

    boolean canEdit(JsonRow row) {
        return live.get() && hasHistory(row) && row.kind() != JsonRow.Kind.BRANCH && isInState(row.path());
    }

    /** Who is in a room, and who a player is and when a timer is due are Lanyard's to say. */
    private static boolean isInState(List<String> path) {
        return path.get(0).equals("Game") || (path.size() > 3 && !path.get(2).equals("players"));
    }

    void edit(JsonRow row) {
        String path = String.join("/", row.path());
        tree.text(
                row,
                json -> desktop.ask(
                        "Set " + path + " to",
                        json,
                        "Set",
                        typed -> serverModel.run(new Command.SetValue(path, typed), reply -> {
                            desktop.done(reply);
                            liveState.readSoon();
                        })));
    }

    private void showSide() {
        events.setShown(shown && side.get() == Side.TIMELINE);
        views.setShown(shown && side.get() == Side.VIEWS);
    }

    private void show(JsonNode world, Survey survey) {
        absence.set(WILL_APPEAR);
        tree.update(world);
        map.show(survey);
    }

    private void showNothing(String why) {
        absence.set(why);
        tree.clear();
        map.show(new Survey(0, Map.of()));
    }

    private final class Arrivals implements StateAtCursor.Listener {
        @Override
        public void arrived(JsonNode world, Survey survey, boolean near) {
            if (!near) {
                map.forgetTrails();
            }
            show(world, survey);
        }

        @Override
        public void cameBefore(Survey survey) {
            map.extendTrails(survey);
        }

        /** The last moment's state would pass for this one's. */
        @Override
        public void failed(String cause) {
            showNothing(cause);
        }
    }
}
