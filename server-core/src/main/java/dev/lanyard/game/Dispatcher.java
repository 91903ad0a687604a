package dev.lanyard.game;

import dev.lanyard.admin.Standing;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.world.Outcome;
import dev.lanyard.game.world.World;
import dev.lanyard.wire.Codes;
import java.util.Map;
import java.util.stream.Collectors;

/** Takes each input to the part of the game process that deals with it. It belongs to the main loop. */
record Dispatcher(World world, Seats seats, Logins logins, Selection selection, Outbox outbox, Meters meters) {
    void apply(Input input) {
        if (input instanceof Input.Request request) {
            meters.request(request.bytes());
            Outcome outcome = world.request(request.session(), request.route(), request.message());
            if (outcome == null && seats.get(request.session()) != null) {
                outbox.refuse(
                        request.session(), request.route().id(), Codes.NOT_LOGGED_IN, "Choose a character first.");
            }
            outbox.count(outcome == null ? Outcome.REFUSED : outcome);
        } else if (input instanceof Input.Unusable request) {
            refuse(request);
        } else if (input instanceof Input.Characters request) {
            outbox.count(selection.handle(request.session(), request.request(), world));
        } else if (input instanceof Input.LoginAttempt attempt) {
            logins.attempt(attempt);
        } else if (input instanceof Input.Rejoin rejoin) {
            logins.rejoin(rejoin.session(), rejoin.ticket());
        } else if (input instanceof Input.Presence presence) {
            world.setConnected(presence.session(), presence.connected());
        } else if (input instanceof Input.Revoke revoke) {
            seats.revoke(revoke.ticket());
        } else if (input instanceof Input.Leave leave) {
            seats.leave(leave.session(), world);
        } else if (input instanceof Input.TaskResult task) {
            world.taskFinished(task.number(), task.result());
        } else if (input instanceof Input.Errand errand) {
            errand.action().accept(world);
        }
    }

    private void refuse(Input.Unusable request) {
        outbox.count(Outcome.REFUSED);
        Seat seat = seats.get(request.session());
        if (seat != null
                && request.code() == Codes.MALFORMED
                && outbox.protocol.kind().endsOnMalformed()) {
            seats.evict(seat, request.code(), request.reason(), world);
        } else {
            outbox.refuse(request.session(), request.id(), request.code(), request.reason());
        }
        String name = seat == null ? "" : seat.ticket.name();
        if (request.code() == Codes.UNKNOWN_ID) {
            meters.faults.unknownId(request.id(), name);
        } else {
            meters.faults.malformed(request.id(), name, request.reason());
        }
    }

    Map<Long, Standing> standings() {
        return seats.all().stream()
                .collect(Collectors.toMap(seat -> seat.session, seat -> selection.standing(seat, world)));
    }
}
