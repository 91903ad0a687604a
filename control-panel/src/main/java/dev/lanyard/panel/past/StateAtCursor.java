package dev.lanyard.panel.past;

import com.fasterxml.jackson.databind.JsonNode;
import dev.lanyard.admin.Past;
import dev.lanyard.engine.state.WorldTree;
import dev.lanyard.panel.json.JsonViewModel;
import dev.lanyard.panel.map.MapViewModel;
import dev.lanyard.panel.map.Survey;
import dev.lanyard.panel.model.NewestWork;
import java.util.Optional;

/** Fetches the state whenever the cursor moves, and the states just before it once the cursor rests. */
public final class StateAtCursor {
    private static final int TRAIL_POINTS = 5;

    /** Hears on the UI thread. */
    public interface Listener {
        /** {@code near} tells whether this moment is close to the last one, so that the trails still hold. */
        void arrived(JsonNode tree, Survey survey, boolean near);

        void cameBefore(Survey survey);

        void failed(String cause);
    }

    private record Loaded(JsonNode tree, Survey survey) {}

    private final CursorViewModel cursor;
    private final Listener listener;
    private final NewestWork states;
    private final NewestWork trails;
    private Optional<Past.Moment> shown = Optional.empty();
    private Optional<Past.Moment> resting = Optional.empty();
    private boolean trailed;

    public StateAtCursor(CursorViewModel cursor, Listener listener) {
        this.cursor = cursor;
        this.listener = listener;
        states = cursor.source.newWork();
        trails = cursor.source.newWork();
        cursor.moment.addListener((observed, before, now) -> {
            trails.cancel();
            now.ifPresentOrElse(this::load, () -> {
                states.cancel();
                shown = now;
            });
        });
    }

    /** Called a few times a second while trails are wanted. They cost seeks, which must not hold up the user's own. */
    public void fillTrails() {
        if (!shown.equals(resting)) {
            resting = shown;
        } else if (!trailed && !cursor.playing.get() && shown.equals(cursor.moment.get())) {
            trailed = true;
            shown.ifPresent(moment -> trail(moment, TRAIL_POINTS));
        }
    }

    private void load(Past.Moment moment) {
        states.run(
                cursor.source.task(past -> read(past, moment)),
                loaded -> {
                    boolean near = shown.filter(last ->
                                    Math.abs(last.epochMillis() - moment.epochMillis()) < MapViewModel.TRAIL_MILLIS)
                            .isPresent();
                    shown = Optional.of(moment);
                    trailed = false;
                    listener.arrived(loaded.tree(), loaded.survey(), near);
                },
                cause -> {
                    shown = Optional.empty();
                    listener.failed(cause);
                });
    }

    /** Oldest first, since a replay goes forwards cheaply. */
    private void trail(Past.Moment moment, int left) {
        long time = moment.epochMillis() - MapViewModel.TRAIL_MILLIS * left / TRAIL_POINTS;
        trails.run(
                cursor.source.task(past -> read(past, past.atTimeOfDay(time)).survey()),
                survey -> {
                    listener.cameBefore(survey);
                    if (left > 1) {
                        trail(moment, left - 1);
                    }
                },
                // The moment itself is shown, only without its trails.
                cause -> {});
    }

    private static Loaded read(Past past, Past.Moment moment) {
        JsonNode tree = WorldTree.of(JsonViewModel.parse(past.state(moment.position())));
        return new Loaded(tree, Survey.of(tree));
    }
}
