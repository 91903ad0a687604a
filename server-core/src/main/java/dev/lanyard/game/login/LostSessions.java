package dev.lanyard.game.login;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.DroppedPlayer;
import dev.lanyard.admin.Reply;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSessions;
import dev.lanyard.link.control.ProcessClock;
import dev.lanyard.link.frames.GatewayLink;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Keeps the places of sessions whose gateway is lost, as that gateway would have if only their connections were. It
 * belongs to the game's loop.
 */
public final class LostSessions {
    private static final Logger LOG = LoggerFactory.getLogger(LostSessions.class);

    private final GameSessions sessions;
    private final Duration grace;
    private final LongSupplier clock;
    private final BiConsumer<Duration, Runnable> later;
    private final Map<GameSession, Place> places = new LinkedHashMap<>();

    /** It is kept until {@code due}, for as long as the session stays on that link. */
    private record Place(GameSession session, GatewayLink link, long due) {}

    /** {@code later} runs a task on the game's loop, once {@code clock} has moved by so many nanoseconds. */
    public LostSessions(
            GameSessions sessions, Settings settings, LongSupplier clock, BiConsumer<Duration, Runnable> later) {
        this.sessions = sessions;
        this.clock = clock;
        this.later = later;
        grace = Duration.ofSeconds(settings.get(Keys.RESUME_SECONDS));
    }

    /** Timed by the process's clock. */
    public static LostSessions of(
            GameSessions sessions, Settings settings, ScheduledExecutorService timer, Executor loop) {
        return new LostSessions(
                sessions,
                settings,
                ProcessClock.SYSTEM::nanos,
                (delay, task) -> ProcessClock.SYSTEM.after(delay, timer, () -> loop.execute(task)));
    }

    /** The session is dropped if its client can resume, and otherwise leaves. */
    void add(GameSession session) {
        if (!session.ticket.resumable()) {
            sessions.leave(session);
        } else if (exists(session) && !isKept(places.get(session))) {
            Place place = new Place(session, session.link, clock.getAsLong() + grace.toNanos());
            places.put(session, place);
            later.accept(grace, () -> expire(place));
            sessions.setConnected(session, false);
        }
    }

    private void expire(Place place) {
        if (places.remove(place.session, place) && isKept(place)) {
            String name = place.session.ticket.name();
            LOG.atInfo()
                    .addKeyValue("player", name)
                    .log("{} did not come back within {} s ({})", name, grace.toSeconds(), Keys.RESUME_SECONDS.key());
            sessions.leave(place.session);
        }
    }

    private boolean exists(GameSession session) {
        return sessions.get(session.id) == session;
    }

    private boolean isKept(@Nullable Place place) {
        return place != null && exists(place.session) && place.session.link.equals(place.link);
    }

    public List<DroppedPlayer> dropped() {
        long now = clock.getAsLong();
        return places.values().stream()
                .filter(this::isKept)
                .map(place -> new DroppedPlayer(
                        place.session.ticket.name(), TimeUnit.NANOSECONDS.toMillis(Math.max(0, place.due - now))))
                .toList();
    }

    /** Kicks a player whom no gateway has. */
    public Reply kick(Command.Kick kick) {
        GameSession session = sessions.named(kick.name());
        if (session == null || !isKept(places.get(session))) {
            return Reply.refused("No place is kept for " + kick.name() + ".");
        }
        sessions.expel(session, kick.shownReason());
        return Reply.done("Kicked " + session.ticket.name() + ".");
    }
}
