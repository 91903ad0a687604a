package dev.lanyard.game;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.lanyard.admin.Exchange;
import dev.lanyard.api.Pending;
import dev.lanyard.game.rules.Route;
import dev.lanyard.protocol.Frame;
import dev.lanyard.traffic.Tap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Shows the game's requests and messages to the Traffic page. While nobody watches, each costs next to nothing. */
final class TrafficWatch {
    final Tap tap = new Tap();

    private final Stage stage;
    private final Seats seats;

    /** What the current request has sent, which is shown after the request, whose outcome is known last. */
    private final List<Runnable> caused = new ArrayList<>();

    private boolean inRequest;
    private boolean putOff;
    private @Nullable String refusal;

    TrafficWatch(Stage stage, Seats seats) {
        this.stage = stage;
        this.seats = seats;
    }

    /** Says whether someone is watching, in which case {@link #request} has to follow. */
    boolean beginRequest() {
        putOff = false;
        refusal = null;
        inRequest = tap.isWatched();
        return inRequest;
    }

    /** The current request is left open, to be answered later. */
    void putOff() {
        putOff = true;
    }

    boolean wasPutOff() {
        return putOff;
    }

    /** The current request gets an error reply. */
    void refused(int code, String reason) {
        refusal = Tap.outcome(code, reason);
    }

    /** The last request's own error reply, in words. */
    Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** A request that was put off gets an error reply, which shows as a line of its own. */
    void refusedLate(Pending request, int code, String reason) {
        if (tap.isWatched()) {
            String name = nameOf(request.id());
            String player = seats.nameOf(request.player());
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
    void request(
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
                        Tap.body(stage.rules().codec(), type, body.bytes(), body.offset(), body.length())));
        inRequest = false;
        caused.forEach(Runnable::run);
        caused.clear();
    }

    /** {@code players} is null for everyone. */
    void message(long @Nullable [] players, Class<?> type, Frame frame) {
        if (tap.isWatched()) {
            offer(players, type, frame);
        }
    }

    private void offer(long @Nullable [] players, Class<?> type, Frame frame) {
        String name = stage.rules().names().ofSent(type, frame.body());
        show(
                tap.match(false, frame.id(), name, true, player -> reaches(players, player)),
                () -> new Exchange(
                        System.currentTimeMillis(),
                        false,
                        players == null ? "everyone" : Tap.names(players, seats::nameOf),
                        frame.id(),
                        name,
                        frame.body().length,
                        -1,
                        "sent",
                        true,
                        Tap.body(stage.rules().codec(), type, frame.body(), 0, frame.body().length)));
    }

    private void show(Tap.Match match, Supplier<Exchange> line) {
        if (inRequest) {
            caused.add(() -> match.add(line));
        } else {
            match.add(line);
        }
    }

    private String nameOf(int id) {
        Route route = stage.rules().request(id);
        return route == null ? stage.rules().names().ofId(id) : route.type().getSimpleName();
    }

    private boolean reaches(long @Nullable [] players, String name) {
        if (players == null) {
            return true;
        }
        Seat seat = seats.named(name);
        return seat != null && Arrays.stream(players).anyMatch(player -> player == seat.session);
    }
}
