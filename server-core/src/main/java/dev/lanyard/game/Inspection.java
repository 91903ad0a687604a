package dev.lanyard.game;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Reply;
import dev.lanyard.codec.StateCodec;
import dev.lanyard.control.FromChild;
import dev.lanyard.control.Parent;
import dev.lanyard.control.ToChild;
import dev.lanyard.game.meters.Meters;
import dev.lanyard.game.world.Snapshot;
import dev.lanyard.game.world.World;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;

/** Answers the supervisor's questions about a running game. */
final class Inspection {
    /** How long a report waits for the main loop to say who is in which room, before it uses what it last said. */
    private static final long PATIENCE_MILLIS = 50;

    private final Parent parent;
    private final Meters meters;
    private final Inputs inputs;
    private final Watchdog watchdog;
    private final StateCodec states;
    private CompletableFuture<Map<Long, String>> askedForRooms = CompletableFuture.completedFuture(Map.of());
    private Map<Long, String> rooms = Map.of();

    Inspection(Parent parent, Meters meters, Inputs inputs, Watchdog watchdog, StateCodec states) {
        this.parent = parent;
        this.meters = meters;
        this.inputs = inputs;
        this.watchdog = watchdog;
        this.states = states;
    }

    void report(long number) throws InterruptedException {
        if (askedForRooms.isDone()) {
            CompletableFuture<Map<Long, String>> answer = new CompletableFuture<>();
            askedForRooms = answer;
            inputs.add(new Input.Errand(world -> answer.complete(roomsOf(world))));
        }
        try {
            rooms = askedForRooms.get(PATIENCE_MILLIS, TimeUnit.MILLISECONDS);
        } catch (ExecutionException | TimeoutException busy) {
            // The rest of the figures matter most exactly when the main loop does not answer.
        }
        parent.send(new FromChild.GameReport(
                number,
                parent.memoryBytes(),
                meters.handlers(),
                meters.loop(watchdog.stuckIn()),
                rooms,
                meters.faults.unknownIds(),
                meters.faults.errors()));
    }

    private static Map<Long, String> roomsOf(World world) {
        Map<Long, String> rooms = new HashMap<>();
        world.game().players().forEach(player -> player.room().ifPresent(room -> rooms.put(player.id(), room.id())));
        return rooms;
    }

    void answer(ToChild.Ask ask) {
        Consumer<Reply> answer = reply -> parent.send(new FromChild.Answer(ask.number(), reply));
        if (ask.command() instanceof Command.ResetCounters) {
            meters.reset();
            answer.accept(Reply.done("The counters are reset."));
        } else if (ask.command() instanceof Command.State) {
            inputs.add(new Input.Errand(world -> answer.accept(describe(world))));
        } else {
            answer.accept(Reply.refused("The game does not take that command."));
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
