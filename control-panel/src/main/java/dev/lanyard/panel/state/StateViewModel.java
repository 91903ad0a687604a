package dev.lanyard.panel.state;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.engine.state.WorldTree;
import dev.lanyard.panel.json.JsonViewModel;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.GameOffer;
import dev.lanyard.panel.model.PageViewModel;
import dev.lanyard.panel.model.ServerModel;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;

/** The game's state, fetched again and again while the page is shown. */
public final class StateViewModel extends PageViewModel {
    /** Writing the state down holds the game up, so a large one is asked for less often. */
    private static final int CHARS_PER_BEAT = 50_000;

    private static final long NANOS_PER_BEAT = 5_000_000;
    private static final int MIN_BEATS = 2;
    private static final int MAX_BEATS = 120;

    final JsonViewModel tree;
    final ConsoleViewModel console;
    final StringProperty summary = new SimpleStringProperty("");
    final ObservableValue<String> empty;
    final ObservableValue<Boolean> cannotStep;

    private final ServerModel serverModel;
    private final GameOffer offer;
    private final Background background;
    private String json = "";
    private long due;
    private long askedAt;
    private boolean asking;

    public StateViewModel(ServerModel serverModel, GameOffer offer, Background background) {
        this.serverModel = serverModel;
        this.offer = offer;
        this.background = background;
        tree = new JsonViewModel(background, 1);
        console = new ConsoleViewModel(serverModel, offer, this::refreshSoon);
        empty = tree.search.map(typed -> typed.isBlank()
                ? "The game's rooms, players and timers will appear here."
                : "Nothing matches the search.");
        cannotStep =
                serverModel.reading().map(reading -> !reading.whyGameIsSilent().isEmpty());
        refreshOn(serverModel.beats());
    }

    @Override
    protected void refresh() {
        offer.refresh();
        String silence = serverModel.reading().get().whyGameIsSilent();
        if (!silence.isEmpty()) {
            summary.set(silence + (json.isEmpty() ? "" : " This is the last state seen."));
        } else if (!asking && serverModel.beats().get() >= due) {
            asking = true;
            askedAt = System.nanoTime();
            serverModel.ask(new Command.State(), this::take);
        }
    }

    void step() {
        serverModel.run(new Command.Step(), done -> refreshSoon());
    }

    private void refreshSoon() {
        due = 0;
    }

    private void take(Reply reply) {
        // Finding that the state is too large holds the game up too.
        long worth =
                reply.ok() ? reply.text().length() / CHARS_PER_BEAT : (System.nanoTime() - askedAt) / NANOS_PER_BEAT;
        long beats = Math.min(MAX_BEATS, Math.max(MIN_BEATS, worth));
        due = serverModel.beats().get() + beats;
        String pace = Format.bytes(reply.text().length()) + ", read every "
                + Format.nanos(beats * ServerModel.BEAT_MILLIS * 1e6);
        if (!reply.ok()) {
            finish(reply.text());
        } else if (reply.text().equals(json)) {
            // So what the last step changed stays marked for as long as the game is paused.
            finish(pace);
        } else {
            json = reply.text();
            background.run(
                    () -> WorldTree.of(JsonViewModel.parse(reply.text())),
                    world -> {
                        tree.update(world);
                        finish(pace);
                    },
                    this::finish);
        }
    }

    private void finish(String note) {
        asking = false;
        summary.set(note);
    }
}
