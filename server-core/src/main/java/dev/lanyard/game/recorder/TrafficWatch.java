package dev.lanyard.game.recorder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.admin.Exchange;
import dev.lanyard.api.Pending;
import dev.lanyard.engine.definition.Route;
import dev.lanyard.engine.protocol.Frame;
import dev.lanyard.engine.traffic.Tap;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.loop.Input;
import dev.lanyard.game.sessions.GameSession;
import dev.lanyard.game.sessions.GameSessions;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shows the game's requests and messages to the Traffic page. While nobody watches, each costs next to nothing. */
public final class TrafficWatch {
    public final Tap tap = new Tap();

    private final CurrentWorld currentWorld;
    private final GameSessions sessions;

    /** What the current request has sent, which is shown after the request, whose outcome is known last. */
    private final List<Runnable> caused = new ArrayList<>();

    private boolean inRequest;
    private boolean putOff;
    private @Nullable String refusal;

    public TrafficWatch(CurrentWorld currentWorld, GameSessions sessions) {
        this.currentWorld = currentWorld;
        this.sessions = sessions;
    }

    /** Says whether someone is watching, in which case {@link #request} has to follow. */
    public boolean beginRequest() {
        putOff = false;
        refusal = null;
        inRequest = tap.isWatched();
        return inRequest;
    }

    /** The current request is left open, to be answered later. */
    public void putOff() {
        putOff = true;
    }

    public boolean wasPutOff() {
        return putOff;
    }

    /** The current request gets an error reply. */
    public void refused(int code, String reason) {
        refusal = Tap.outcome(code, reason);
    }

    /** The last request's own error reply, in words. */
    public Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** A request that was put off gets an error reply, which shows as a line of its own. */
    public void refusedLate(Pending request, int code, String reason) {
        if (tap.isWatched()) {
            String name = nameOf(request.id());
            String player = sessions.nameOfPlayer(request.player());
            String outcome = Tap.outcome(code, reason);
            show(
                    tap.match(false, request.id(), name, false, player),
                    () -> new Exchange(
                            System.currentTimeMillis(),
                            false,
                            player,
                            request.id(),
                            name,
                            reason.getBytes(UTF_8).length,
                            -1,
                            outcome,
                            false,
                            Tap.text(outcome)));
        }
    }

    /** {@code problem} is null if it was handled. */
    public void request(
            String player, int id, @Nullable Class<?> type, Input.Body body, long nanos, @Nullable String problem) {
        boolean ok = problem == null;
        String name = nameOf(id);
        tap.match(true, id, name, ok, player)
                .add(() -> new Exchange(
                        System.currentTimeMillis(),
                        true,
                        player,
                        id,
                        name,
                        body.length(),
                        nanos,
                        problem != null ? problem : putOff ? Tap.PUT_OFF : "handled",
                        ok,
                        Tap.body(currentWorld.definition().codec(), type, body.bytes(), body.offset(), body.length())));
        inRequest = false;
        caused.forEach(Runnable::run);
        caused.clear();
    }

    /** {@code players} is null for everyone. */
    public void message(long @Nullable [] players, Class<?> type, Frame frame) {
        if (tap.isWatched()) {
            offer(players, type, frame);
        }
    }

    private void offer(long @Nullable [] players, Class<?> type, Frame frame) {
        String name = currentWorld.definition().names().ofSent(type, frame.body());
        show(
                tap.match(false, frame.id(), name, true, player -> reaches(players, player)),
                () -> new Exchange(
                        System.currentTimeMillis(),
                        false,
                        players == null ? "everyone" : Tap.names(players, sessions::nameOfPlayer),
                        frame.id(),
                        name,
                        frame.body().length,
                        -1,
                        "sent",
                        true,
                        Tap.body(currentWorld.definition().codec(), type, frame.body(), 0, frame.body().length)));
    }

    private void show(Tap.Match match, Supplier<Exchange> line) {
        if (inRequest) {
            caused.add(() -> match.add(line));
        } else {
            match.add(line);
        }
    }

    private String nameOf(int id) {
        Route route = currentWorld.definition().request(id);
        return route == null
                ? currentWorld.definition().names().ofId(id)
                : route.type().getSimpleName();
    }

    private boolean reaches(long @Nullable [] players, String name) {
        if (players == null) {
            return true;
        }
        GameSession session = sessions.named(name);
        return session != null && Arrays.stream(players).anyMatch(player -> player == session.ticket.player());
    }
}
