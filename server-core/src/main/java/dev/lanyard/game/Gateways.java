package dev.lanyard.game;

import dev.lanyard.link.Lane;
import java.util.List;

/**
 * Keeps the seats in step with what the gateways have, while their links come, break and go. A session belongs to one
 * gateway at a time, and what any other says about it is out of date. It belongs to the main loop.
 */
record Gateways(Stage stage, Seats seats, Logins logins, Outbox outbox) {
    /** Its players keep their places, and to the game they have dropped, since they miss messages. */
    void broken(Lane lane) {
        outbox.close(lane);
        seatsAt(lane).forEach(seat -> stage.world().setConnected(seat.session, false));
    }

    void gone(Lane lane) {
        seatsAt(lane).forEach(seat -> seats.leave(seat.session, stage.world()));
        outbox.closeInOrder(lane);
    }

    void rejoin(Lane lane, long session, Ticket ticket) {
        Seat seat = seats.get(session);
        if (seat != null && isAt(lane, session)) {
            outbox.route(session, lane);
            // The ticket may have changed in a batch that was lost.
            seats.reissue(seat, seat.ticket);
            lane.next().rejoined(session);
        } else if (!seats.kickAgain(lane, session)) {
            logins.rejoin(lane, session, ticket);
        }
    }

    void listed(Lane lane) {
        seatsAt(lane).stream()
                .filter(seat -> !outbox.laneOf(seat.session).equals(lane))
                .forEach(seat -> seats.leave(seat.session, stage.world()));
    }

    void presence(Lane lane, long session, boolean connected) {
        if (isAt(lane, session)) {
            stage.world().setConnected(session, connected);
        }
    }

    void leave(Lane lane, long session) {
        if (isAt(lane, session)) {
            seats.leave(session, stage.world());
        }
        lane.next().left(session);
    }

    private List<Seat> seatsAt(Lane lane) {
        return seats.all().stream().filter(seat -> isAt(lane, seat.session)).toList();
    }

    private boolean isAt(Lane lane, long session) {
        return outbox.laneOf(session).gateway == lane.gateway;
    }
}
