package dev.lanyard.game;

import dev.lanyard.api.Player;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.world.Outcome;
import dev.lanyard.game.world.World;
import dev.lanyard.wire.Codes;
import java.util.function.LongSupplier;

/**
 * Runs all of the game's code. Each turn gives due ticks and timers one time budget and waiting inputs another, so
 * that neither can starve the other, and sends what each produced.
 */
final class MainLoop {
    private static final long NANOS_PER_MILLI = 1_000_000;

    private final World world;
    private final Inputs inputs;
    private final Outbox outbox;
    private final Logins logins;
    private final Meters meters;
    private final long budgetNanos;
    private final LongSupplier clock;
    private final long origin;
    private boolean stopped;

    MainLoop(
            World world,
            Inputs inputs,
            Outbox outbox,
            Logins logins,
            Meters meters,
            long budgetNanos,
            LongSupplier clock) {
        this.world = world;
        this.inputs = inputs;
        this.outbox = outbox;
        this.logins = logins;
        this.meters = meters;
        this.budgetNanos = budgetNanos;
        this.clock = clock;
        origin = clock.getAsLong();
    }

    /** Returns when it is told to stop, with every input before that dealt with. */
    void run() throws InterruptedException {
        while (!stopped) {
            long untilDue = Math.min(world.nextDue(), Long.MAX_VALUE / NANOS_PER_MILLI) * NANOS_PER_MILLI;
            inputs.await(untilDue - (clock.getAsLong() - origin));
            long start = clock.getAsLong();
            runDue(start);
            publish();
            int count = runInputs();
            publish();
            meters.rooms.set(world.roomCount());
            meters.mainThread.worked(count, clock.getAsLong() - start);
        }
    }

    private void publish() throws InterruptedException {
        // A handler that interrupts its own thread, as catch blocks often do, must not stop the server.
        Thread.interrupted();
        outbox.publish();
    }

    private void runDue(long start) {
        for (long time = start; setTime(time) >= world.nextDue() && time - start < budgetNanos && !outbox.isFull(); ) {
            World.Tick tick = world.runNextDue();
            long end = clock.getAsLong();
            if (tick != null) {
                meters.ticked(end, end - time, end - origin > tick.deadline() * NANOS_PER_MILLI);
            }
            time = end;
        }
    }

    private int runInputs() {
        long start = clock.getAsLong();
        setTime(start);
        int count = 0;
        for (Input input; !stopped && !outbox.isFull() && (input = inputs.poll()) != null; ) {
            apply(input);
            count++;
            if ((input instanceof Input.Request ? meters.lastEnd() : clock.getAsLong()) - start >= budgetNanos) {
                break;
            }
        }
        return count;
    }

    private long setTime(long nanos) {
        world.advanceTo((nanos - origin) / NANOS_PER_MILLI);
        return world.now();
    }

    private void apply(Input input) {
        if (input instanceof Input.Request request) {
            meters.request(request.bytes());
            outbox.count(world.request(request.session(), request.route(), request.message()));
        } else if (input instanceof Input.Unusable request) {
            refuse(request);
        } else if (input instanceof Input.LoginAttempt attempt) {
            logins.attempt(attempt, world);
        } else if (input instanceof Input.Rejoin rejoin) {
            logins.rejoin(rejoin.session(), rejoin.ticket(), world);
        } else if (input instanceof Input.Leave leave) {
            logins.leave(leave.session(), world);
        } else if (input instanceof Input.TaskResult task) {
            world.taskFinished(task.number(), task.result());
        } else if (input instanceof Input.Errand errand) {
            errand.action().accept(world);
        } else {
            stopped = true;
        }
    }

    private void refuse(Input.Unusable request) {

        outbox.count(Outcome.REFUSED);
        String name = world.game().player(request.session()).map(Player::name).orElse("");
        if (request.code() == Codes.MALFORMED && outbox.protocol.kind().endsOnMalformed()) {
            world.leave(request.session());
            logins.kicked(request.session(), request.code(), request.reason());
        } else {
            outbox.refuse(request.session(), request.id(), request.code(), request.reason());
        }
        if (request.code() == Codes.UNKNOWN_ID) {
            meters.faults.unknownId(request.id(), name);
        } else {
            meters.faults.malformed(request.id(), name, request.reason());
        }
    }
}
