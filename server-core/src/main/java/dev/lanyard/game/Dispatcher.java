package dev.lanyard.game;

import dev.lanyard.admin.Standing;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.world.Outcome;
import dev.lanyard.game.world.World;
import dev.lanyard.wire.Codes;
import dev.lanyard.wire.Wire;
import java.util.Map;
import java.util.stream.Collectors;

/** Takes each input to the part of the game process that deals with it. It belongs to the main loop. */
record Dispatcher(
        Stage stage,
        Seats seats,
        Logins logins,
        Selection selection,
        Outbox outbox,
        Meters meters,
        Recorder recorder,
        TrafficWatch traffic,
        BugReports bugs) {
    void apply(Input input) {
        World world = stage.world();
        if (input instanceof Input.Request || input instanceof Input.Unusable) {
            outbox.count(run(input));
        } else if (input instanceof Input.Characters request) {
            outbox.count(selection.handle(request.session(), request.request(), world));
        } else if (input instanceof Input.Bug report) {
            outbox.count(report(report));
        } else if (input instanceof Input.LoginAttempt attempt) {
            logins.attempt(attempt);
        } else if (input instanceof Input.TaskResult task) {
            world.taskFinished(task.number(), task.result());
        } else if (input instanceof Input.Errand errand) {
            errand.action().accept(world);
        }
    }

    /** Runs or refuses a request. */
    Outcome run(Input input) {
        if (input instanceof Input.Unusable unusable) {
            return refuse(unusable);
        }
        Input.Request request = (Input.Request) input;
        World world = stage.world();
        if (request.rules() != world.rules()) {
            // It was decoded before a reload, into a class that has been replaced.
            return run(DecodeThread.decode(
                    world.rules(),
                    request.session(),
                    request.call(),
                    request.route().id(),
                    request.bytes(),
                    request.offset(),
                    request.length()));
        }
        if (!traffic.beginRequest()) {
            return handle(request, world);
        }
        String name = seats.nameOf(request.session());
        long start = System.nanoTime();
        Outcome outcome = handle(request, world);
        traffic.request(
                name,
                request.route().id(),
                request.route().type(),
                request,
                System.nanoTime() - start,
                outcome == Outcome.HANDLED ? null : problem(outcome));
        return outcome;
    }

    private Outcome handle(Input.Request request, World world) {
        meters.request(request.length());
        recorder.request(world.now(), request);
        Outcome outcome = world.request(request.session(), request.route(), request.message(), request.call());
        if (outcome == null && seats.get(request.session()) != null) {
            String reason = "Choose a character first.";
            traffic.refused(Codes.NOT_LOGGED_IN, reason);
            outbox.refuse(
                    request.session(),
                    Wire.answerId(request.route().id(), request.call()),
                    Codes.NOT_LOGGED_IN,
                    reason);
        }
        return outcome == null ? Outcome.REFUSED : outcome;
    }

    /** Why the last request was not handled. */
    String problem(Outcome outcome) {
        return traffic.refusal()
                .orElse(
                        outcome == Outcome.FAILED
                                ? "answered, and then its handler failed"
                                : "dropped: its sender was kicked");
    }

    private Outcome refuse(Input.Unusable request) {
        Seat seat = seats.get(request.session());
        String name = seats.nameOf(request.session());
        boolean watched = traffic.beginRequest();
        traffic.refused(request.code(), request.reason());
        if (watched) {
            traffic.request(name, request.id(), null, request, -1, problem(Outcome.REFUSED));
        }
        if (seat != null
                && request.code() == Codes.MALFORMED
                && outbox.protocol.kind().endsOnMalformed()) {
            seats.evict(seat, request.code(), request.reason(), stage.world());
        } else {
            outbox.refuse(
                    request.session(), Wire.answerId(request.id(), request.call()), request.code(), request.reason());
        }
        if (request.code() == Codes.UNKNOWN_ID) {
            meters.faults.unknownId(request.id(), name, request.reason());
        } else {
            meters.faults.malformed(request.id(), name, request.reason());
        }
        return Outcome.REFUSED;
    }

    private Outcome report(Input.Bug report) {
        if (bugs.byTester(seats.nameOf(report.session()), report.note())) {
            outbox.send(new long[] {report.session()}, outbox.protocol.bugNoted());
            return Outcome.HANDLED;
        }
        outbox.refuse(
                report.session(), Wire.BUG, Codes.BUSY, "A bug was reported just now. Try again in a few seconds.");
        return Outcome.REFUSED;
    }

    Map<Long, Standing> standings() {
        return seats.all().stream()
                .collect(Collectors.toMap(seat -> seat.session, seat -> selection.standing(seat, stage.world())));
    }
}
