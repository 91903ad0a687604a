package dev.lanyard.game;

import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.TrafficFilter;
import dev.lanyard.game.rules.Route;
import dev.lanyard.protocol.Frame;
import dev.lanyard.traffic.Tap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Shows the game's requests and messages to the Traffic page. While nobody watches, each costs one read of a field. */
final class TrafficWatch {
    final Tap tap = new Tap();

    private final Stage stage;
    private final Seats seats;

    /** What the current request has sent, which is shown after the request, whose outcome is known last. */
    private final List<Runnable> caused = new ArrayList<>();

    private boolean inRequest;

    TrafficWatch(Stage stage, Seats seats) {
        this.stage = stage;
        this.seats = seats;
    }

    /** Says whether someone is watching, in which case {@link #request} has to follow. */
    boolean beginRequest() {
        inRequest = tap.filter() != null;
        return inRequest;
    }

    /** {@code problem} is null if it was handled. */
    void request(
            String player, int id, @Nullable Class<?> type, Input.Body body, long nanos, @Nullable String problem) {
        boolean ok = problem == null;
        Route route = stage.rules().request(id);
        String name =
                route == null ? stage.rules().names().ofId(id) : route.type().getSimpleName();
        if (tap.wants(true, id, name, ok) && tap.wants(player)) {
            tap.add(
                    ok,
                    () -> new Exchange(
                            System.currentTimeMillis(),
                            true,
                            player,
                            id,
                            name,
                            body.length(),
                            nanos,
                            problem == null ? "handled" : problem,
                            ok,
                            Tap.body(stage.rules().codec(), type, body.bytes(), body.offset(), body.length())));
        }
        inRequest = false;
        caused.forEach(Runnable::run);
        caused.clear();
    }

    /** {@code players} is null for everyone. */
    void message(long @Nullable [] players, Class<?> type, Frame frame) {
        TrafficFilter filter = tap.filter();
        if (filter != null) {
            offer(filter, players, type, frame);
        }
    }

    private void offer(TrafficFilter filter, long @Nullable [] players, Class<?> type, Frame frame) {
        String name = stage.rules().names().ofSent(type, frame.body());
        if (!filter.admits(false, frame.id(), name, true) || !reaches(players, filter.player())) {
            return;
        }
        Runnable show = () -> tap.add(
                true,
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
        if (inRequest) {
            caused.add(show);
        } else {
            show.run();
        }
    }

    private boolean reaches(long @Nullable [] players, String name) {
        if (name.isBlank() || players == null) {
            return true;
        }
        Seat seat = seats.named(name);
        return seat != null && Arrays.stream(players).anyMatch(player -> player == seat.session);
    }
}
