package dev.lanyard.game;

import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.world.World;

/**
 * Runs all of the game's code. Each turn gives due ticks and timers one time budget and waiting inputs another, so
 * that neither can starve the other, and sends what each produced.
 */
final class MainLoop {
    private final Dispatcher dispatcher;
    private final Stage stage;
    private final Inputs inputs;
    private final Outbox outbox;
    private final Meters meters;
    private final long budgetNanos;
    private final GameClock clock;
    private boolean stopped;

    MainLoop(Dispatcher dispatcher, Inputs inputs, long budgetNanos, GameClock clock) {
        this.dispatcher = dispatcher;
        this.inputs = inputs;
        stage = dispatcher.stage();
        outbox = dispatcher.outbox();
        meters = dispatcher.meters();
        this.budgetNanos = budgetNanos;
        this.clock = clock;
    }

    /** Returns when it is told to stop, with every input before that dealt with. */
    void run() throws InterruptedException {
        // Wakes an idle loop, so that clients hear that game time has stood still.
        clock.onResume(() -> inputs.execute(() -> {}));
        clock.read();
        while (!stopped) {
            inputs.await(Math.min(clock.nanosUntil(stage.world().nextDue()), outbox.nanosUntilDue()));
            long start = readClock();
            runDue(start);
            publish();
            int count = runInputs();
            publish();
            if (dispatcher.recorder().turn(stage.world(), start)) {
                publish();
            }
            meters.rooms.set(stage.world().roomCount());
            meters.mainThread.worked(count, clock.read() - start);
        }
    }

    private void publish() throws InterruptedException {
        if (clock.takeNews()) {
            stage.world().tellTime(clock.millis());
        }
        stage.world().sync(false);
        // A handler that interrupts its own thread, as catch blocks often do, must not stop the server.
        Thread.interrupted();
        outbox.publish();
    }

    private void runDue(long start) {
        World world = stage.world();
        for (long time = start; world.now() >= world.nextDue() && time - start < budgetNanos && !outbox.isFull(); ) {
            World.Tick tick = world.runNextDue();
            long end = readClock();
            if (tick != null) {
                meters.ticked(end, end - time, clock.millis() >= tick.deadline());
            }
            time = end;
        }
    }

    private int runInputs() {
        long start = readClock();
        int count = 0;
        for (Input input; !stopped && !outbox.isFull() && (input = inputs.poll()) != null; ) {
            stopped = input instanceof Input.Stop;
            dispatcher.apply(input);
            count++;
            if ((input instanceof Input.Request ? meters.lastEnd() : clock.read()) - start >= budgetNanos) {
                break;
            }
        }
        return count;
    }

    /** Sets the world's time, and returns the real one. */
    private long readClock() {
        long real = clock.read();
        stage.world().advanceTo(clock.millis());
        return real;
    }
}
