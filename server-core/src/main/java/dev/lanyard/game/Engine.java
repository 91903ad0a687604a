package dev.lanyard.game;

import dev.lanyard.accounts.Doorman;
import dev.lanyard.admin.DistinctError;
import dev.lanyard.codec.StateCodec;
import dev.lanyard.control.FromChild;
import dev.lanyard.control.Parent;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.rules.GameException;
import dev.lanyard.game.rules.Rules;
import dev.lanyard.game.world.World;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import dev.lanyard.store.Store;
import java.time.Duration;
import java.time.InstantSource;
import java.util.SplittableRandom;
import java.util.concurrent.TimeUnit;

/** The parts of a linked game process, wired together, and its life from start handlers to the last save. */
final class Engine {
    final Dispatcher dispatcher;
    final AccountCommands accounts;

    private final Settings settings;
    private final Meters meters;
    private final Inputs inputs;
    private final Outbox outbox;
    private final Store store;
    private final Saver saver;
    private final World world;

    Engine(
            Settings settings,
            Rules rules,
            StateCodec states,
            Store store,
            Meters meters,
            Inputs inputs,
            Outbox outbox) {
        this.settings = settings;
        this.meters = meters;
        this.inputs = inputs;
        this.outbox = outbox;
        this.store = store;

        Seats seats = new Seats(outbox, store);
        saver = new Saver(rules, states, store, seats, inputs, meters.faults);
        world = new World(
                rules, states, new LiveHost(outbox, seats, saver, meters, inputs), new SplittableRandom().nextLong());
        Doorman doorman = new Doorman(settings, store, InstantSource.system());
        Selection selection = new Selection(rules, seats, saver, outbox);
        Logins logins = new Logins(settings, store, doorman, seats, saver, selection, outbox, world, inputs);
        dispatcher = new Dispatcher(world, seats, logins, selection, outbox, meters);
        accounts = new AccountCommands(store, doorman, seats, world, inputs);
    }

    void start() {
        if (!world.start()) {
            DistinctError error = meters.faults.errors().get(0);
            throw new GameException(error.handler() + " threw " + error.message() + ".");
        }
    }

    /** Runs until the gateway says to stop, and then until everyone has left and is saved. */
    void run(Parent parent, Watchdog watchdog) throws InterruptedException {
        saver.saveEvery(Duration.ofSeconds(settings.get(Keys.SAVE_SECONDS)));
        long budget = TimeUnit.MILLISECONDS.toNanos(settings.get(Keys.TURN_BUDGET_MILLIS));
        new MainLoop(dispatcher, inputs, budget, System::nanoTime).run();

        parent.send(new FromChild.Step(
                "The players are leaving and being saved ("
                        + world.game().players().size() + ")",
                false));
        world.stop();
        Thread.interrupted();
        outbox.publish();
        saver.finish(watchdog::hasTimeLeft).ifPresent(problem -> parent.send(new FromChild.Step(problem, true)));
        store.close();
    }
}
