package dev.lanyard.game;

import dev.lanyard.admin.Ban;
import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Standing;
import dev.lanyard.codec.StateCodec;
import dev.lanyard.control.FromChild;
import dev.lanyard.control.Parent;
import dev.lanyard.control.ToChild;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.world.Snapshot;
import dev.lanyard.game.world.World;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Answers the supervisor's questions about a running game. */
final class Inspection {
    /** How long a report waits for another thread, before it uses what that last said. */
    private static final long PATIENCE_MILLIS = 50;

    private final Parent parent;
    private final Meters meters;
    private final Inputs inputs;
    private final Watchdog watchdog;
    private final StateCodec states;
    private final Engine engine;
    private final Latest<Map<Long, Standing>> standings = new Latest<>(Map.of());
    private final Latest<List<Ban>> bans = new Latest<>(List.of());

    Inspection(Parent parent, Meters meters, Inputs inputs, Watchdog watchdog, StateCodec states, Engine engine) {
        this.parent = parent;
        this.meters = meters;
        this.inputs = inputs;
        this.watchdog = watchdog;
        this.states = states;
        this.engine = engine;
    }

    /** Something that only another thread knows. The figures matter most exactly when that thread does not answer. */
    private static final class Latest<T> {
        private CompletableFuture<T> asked;
        private T known;

        Latest(T initial) {
            known = initial;
            asked = CompletableFuture.completedFuture(initial);
        }

        T get(Supplier<CompletableFuture<T>> ask) throws InterruptedException {
            if (asked.isDone()) {
                known = asked.isCompletedExceptionally() ? known : asked.join();
                asked = ask.get();
            }
            try {
                known = asked.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
            } catch (ExecutionException | TimeoutException unanswered) {
                return known;
            }
            return known;
        }
    }

    void report(long number) throws InterruptedException {
        parent.send(new FromChild.GameReport(
                number,
                parent.memoryBytes(),
                meters.handlers(),
                meters.loop(watchdog.stuckIn()),
                standings.get(() -> CompletableFuture.supplyAsync(engine.dispatcher::standings, inputs)),
                bans.get(engine.accounts::bans),
                meters.faults.unknownIds(),
                meters.faults.errors()));
    }

    @SuppressWarnings("FutureReturnValueIgnored") // A command that fails completes with a refusal.
    void answer(ToChild.Ask ask) {
        Consumer<Reply> answer = reply -> parent.send(new FromChild.Answer(ask.number(), reply));
        if (ask.command() instanceof Command.ResetCounters) {
            meters.reset();
            answer.accept(Reply.done("The counters are reset."));
        } else if (ask.command() instanceof Command.State) {
            inputs.add(new Input.Errand(world -> answer.accept(describe(world))));
        } else {
            engine.accounts.execute(ask.command()).thenAccept(answer);
        }
    }

    private Reply describe(World world) {
        try {
            return Reply.done(states.describe(Snapshot.of(world)));
        } catch (IllegalArgumentException e) {
            return Reply.refused(String.valueOf(e.getMessage()));
        } catch (StackOverflowError e) {
            return Reply.refused("The state is nested too deeply to be written.");
        }
    }
}
