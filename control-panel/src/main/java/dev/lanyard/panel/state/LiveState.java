package dev.lanyard.panel.state;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.engine.state.WorldTree;
import dev.lanyard.panel.json.JsonViewModel;
import dev.lanyard.panel.map.Survey;
import dev.lanyard.panel.model.Background;
import dev.lanyard.panel.model.Format;
import dev.lanyard.panel.model.ServerModel;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Consumer;

/** Fetches the running game's state again and again, as often as its size allows. */
final class LiveState {
    /** Writing the state down holds the game up, so a large one is asked for less often. */
    private static final int CHARS_PER_BEAT = 50_000;

    private static final long NANOS_PER_BEAT = 5_000_000;
    private static final int MIN_BEATS = 2;
    private static final int MAX_BEATS = 120;

    private final ServerModel serverModel;
    private final Background background;
    private final BiConsumer<JsonNode, Survey> arrived;
    private final Consumer<String> summary;
    private String json = "";
    private long due;
    private long askedAt;
    private boolean asking;

    /** Whether the answer that is on its way is no longer wanted. */
    private boolean outdated;

    LiveState(
            ServerModel serverModel,
            Background background,
            BiConsumer<JsonNode, Survey> arrived,
            Consumer<String> summary) {
        this.serverModel = serverModel;
        this.background = background;
        this.arrived = arrived;
        this.summary = summary;
    }

    void refresh() {
        String silence = serverModel.reading().get().whyGameIsSilent();
        if (!silence.isEmpty()) {
            summary.accept(silence + (json.isEmpty() ? "" : " This is the last state seen."));
        } else if (!asking && serverModel.beats().get() >= due) {
            asking = true;
            outdated = false;
            askedAt = System.nanoTime();
            serverModel.ask(new Command.State(), this::take);
        }
    }

    void readSoon() {
        due = 0;
    }

    /** For when the tree shows something else. */
    void forget() {
        outdated = true;
        json = "";
        readSoon();
    }

    private void take(Reply reply) {
        if (outdated) {
            asking = false;
            return;
        }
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
                    () -> {
                        JsonNode tree = WorldTree.of(JsonViewModel.parse(reply.text()));
                        return Map.entry(tree, Survey.of(tree));
                    },
                    world -> {
                        if (!outdated) {
                            arrived.accept(world.getKey(), world.getValue());
                        }
                        finish(pace);
                    },
                    this::finish);
        }
    }

    private void finish(String note) {
        asking = false;
        if (!outdated) {
            summary.accept(note);
        }
    }
}
