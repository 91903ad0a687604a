package dev.lanyard.game.dispatch;

import dev.lanyard.engine.world.World;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.loop.GameClock;
import dev.lanyard.game.loop.Input;
import dev.lanyard.game.loop.InputQueue;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.output.Outbox;
import dev.lanyard.game.recorder.Recorder;
import java.util.function.Consumer;

/**
 * Runs all of the game's code. Each turn gives due ticks and timers one time budget and waiting inputs another, so
 * that neither can starve the other, and sends what each produced.
 */
public final class MainLoop {
    private boolean stopped;

    private final CurrentWorld currentWorld;
    private final InputQueue inputs;
    private final Consumer<Input> dispatcher;
    private final Outbox outbox;
    private final Recorder recorder;
    private final Meters meters;
    private final GameClock clock;
    private final long budgetNanos;

    public MainLoop(
            CurrentWorld currentWorld,
            InputQueue inputs,
            Consumer<Input> dispatcher,
            Outbox outbox,
            Recorder recorder,
            Meters meters,
            GameClock clock,
            long budgetNanos) {
        this.currentWorld = currentWorld;
        this.inputs = inputs;
        this.dispatcher = dispatcher;
        this.outbox = outbox;
        this.recorder = recorder;
        this.meters = meters;
        this.clock = clock;
        this.budgetNanos = budgetNanos;
    }

    /** Returns when it is told to stop, with every input before that dealt with. */
    public void run() throws InterruptedException {
        // Wakes an idle loop, so that clients hear that game time has stood still.
        clock.onResume(() -> inputs.execute(() -> {}));
        clock.read();
        while (!stopped) {
            inputs.await(Math.min(clock.nanosUntil(currentWorld.world().nextDue()), outbox.nanosUntilDue()));
            long start = readClock();
            runDue(start);
            publish();
            int count = runInputs();
            publish();
            if (recorder.turn(currentWorld.world(), start)) {
                publish();
            }
            meters.rooms.set(currentWorld.world().roomCount());
            meters.mainThread.worked(count, clock.read() - start);
        }
    }

    private void publish() throws InterruptedException {
        if (clock.takeNews()) {
            currentWorld.world().tellTime(clock.millis());
        }
        currentWorld.world().sync(false);
        // A handler that interrupts its own thread, as catch blocks often do, must not stop the server.
        Thread.interrupted();
        outbox.publish();
    }

    private void runDue(long start) {
        World world = currentWorld.world();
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
            dispatcher.accept(input);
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
        currentWorld.world().advanceTo(clock.millis());
        return real;
    }
}
