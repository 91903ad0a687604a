package dev.lanyard.game.saves;

import dev.lanyard.engine.state.Purpose;
import dev.lanyard.engine.state.Written;
import dev.lanyard.engine.world.StateRoots;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.meters.Alerts;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;

/** Raises the banners about state that cannot be stored as it is. It belongs to the main loop. */
public final class StateAlerts {
    private static final String FLAWS = "state";
    private static final String SHARED = "shared with a save";

    /** Searches for shared objects may take one part in this many of the main loop's time. */
    private static final int SURVEY_SHARE = 200;

    private final Alerts alerts;
    private long nextSurveyAt = System.nanoTime();

    public StateAlerts(Alerts alerts) {
        this.alerts = alerts;
    }

    /** Some of the state has been written. */
    void note(Written written) {
        if (!written.flaws().isEmpty()) {
            alerts.raise(
                    FLAWS,
                    "Some state does not come back as it is from a save, a checkpoint or a reload. "
                            + written.flaws().stream().map(Written.Flaw::text).collect(Collectors.joining(" ")));
        }
        if (!written.shared().isEmpty()) {
            alerts.raise(
                    SHARED,
                    written.shared().get(0) + " The save has a copy of it, so after a logout or a stop they are two."
                            + " Keep it in one place, and its id in the other.");
        }
    }

    /** All of the state has been written. Banners about shared objects stay, since the stored state has them as separate copies. */
    public void noteAll(Written written) {
        if (written.flaws().isEmpty()) {
            alerts.clear(FLAWS);
        }
        note(written);
    }

    /** Takes the banners down, since a reload may have removed their causes. */
    public void clear() {
        alerts.clear(FLAWS);
        alerts.clear(SHARED);
    }

    /**
     * Looks for what the saves share with other state, if that is cheap. Otherwise the next checkpoint finds it.
     *
     * @param departing the saves of those who are no longer in the world
     */
    void survey(World world, List<Written.Root> departing) {
        long start = System.nanoTime();
        if (start - nextSurveyAt < 0) {
            return;
        }
        List<Written.Root> roots = new ArrayList<>(departing);
        roots.addAll(StateRoots.of(world));
        long pause = 0;
        try {
            note(world.definition().states().write(roots, Purpose.SURVEY));
        } catch (IllegalArgumentException tooLarge) {
            pause = TimeUnit.MINUTES.toNanos(1);
        }
        nextSurveyAt = start + Math.max(pause, (System.nanoTime() - start) * SURVEY_SHARE);
    }
}
