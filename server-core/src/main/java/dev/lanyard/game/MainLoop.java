package dev.lanyard.game;

import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.world.World;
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
    private final Dispatcher dispatcher;
    private final Meters meters;
    private final long budgetNanos;
    private final LongSupplier clock;
    private final long origin;
    private boolean stopped;

    MainLoop(Dispatcher dispatcher, Inputs inputs, long budgetNanos, LongSupplier clock) {
        this.dispatcher = dispatcher;
        this.inputs = inputs;
        world = dispatcher.world();
        outbox = dispatcher.outbox();
        meters = dispatcher.meters();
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
            stopped = input instanceof Input.Stop;
            dispatcher.apply(input);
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
}
