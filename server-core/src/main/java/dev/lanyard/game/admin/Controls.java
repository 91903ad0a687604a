package dev.lanyard.game.admin;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Reply;
import dev.lanyard.engine.definition.GameDefinition;
import dev.lanyard.engine.definition.HandlerKind;
import dev.lanyard.engine.state.Documents;
import dev.lanyard.engine.state.Purpose;
import dev.lanyard.engine.state.TooLargeException;
import dev.lanyard.engine.world.AdminCommands;
import dev.lanyard.engine.world.Event;
import dev.lanyard.engine.world.Outcome;
import dev.lanyard.engine.world.Snapshot;
import dev.lanyard.engine.world.World;
import dev.lanyard.game.dispatch.LiveHost;
import dev.lanyard.game.journal.Change;
import dev.lanyard.game.journal.GameJournal;
import dev.lanyard.game.loop.CurrentWorld;
import dev.lanyard.game.loop.GameClock;
import dev.lanyard.game.output.Outbox;
import dev.lanyard.game.saves.StateAlerts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The admin commands that steer a running game. Each is carried out on the main loop, between two events. */
public final class Controls {
    private static final Logger LOG = LoggerFactory.getLogger(Controls.class);

    private final CurrentWorld currentWorld;
    private final GameClock clock;
    private final Outbox outbox;
    private final GameJournal journal;
    private final LiveHost host;
    private final StateAlerts alerts;

    public Controls(
            CurrentWorld currentWorld,
            GameClock clock,
            Outbox outbox,
            LiveHost host,
            StateAlerts alerts,
            GameJournal journal) {
        this.journal = journal;
        this.alerts = alerts;
        this.currentWorld = currentWorld;
        this.clock = clock;
        this.outbox = outbox;
        this.host = host;
    }

    Reply setPaused(boolean paused) {
        String state = paused ? "The game is paused" : "The game goes on";
        if (clock.isPaused() != paused || journal.processState().isPaused() != paused) {
            clock.setPaused(paused);
            outbox.setPaused(paused);
            journal.change(new Change.Paused(paused));
            LOG.info(state);
        }
        return Reply.done(state + ".");
    }

    /** Moves time on by the shortest tick of any room, or to the next timer if no room ticks. */
    Reply step() {
        setPaused(true);
        World world = currentWorld.world();
        if (world.nextDue() == Long.MAX_VALUE) {
            return Reply.refused("There is nothing to step: no room ticks, and no timer is set.");
        }
        // What was due before the pause is not part of the step.
        runDue(world);
        clock.skip(world.shortestTick()
                .orElse(Math.max(0, Math.min(world.nextDue() - clock.millis(), Integer.MAX_VALUE))));
        runDue(world);
        return Reply.done("Game time is " + world.now() + " ms.");
    }

    private void runDue(World world) {
        world.advanceTo(clock.millis());
        while (world.nextDue() <= world.now()) {
            world.runNextDue();
        }
    }

    Reply describeState() {
        try {
            return Reply.done(Documents.describe(Snapshot.of(currentWorld.world(), Purpose.DISPLAY, alerts::noteAll)));
        } catch (TooLargeException e) {
            return Reply.refused("The state cannot be shown. " + e.getMessage());
        }
    }

    Reply set(Command.SetValue command) {
        World world = currentWorld.world();
        try {
            world.setValue(new Event.ValueSet(command.path(), command.json()));
        } catch (IllegalArgumentException e) {
            return Reply.refused(command.path() + " was not set. " + e.getMessage());
        }
        // A paused room has no tick to show it.
        world.sync(true);
        LOG.info("{} has been set by the host", command.path());
        return Reply.done(command.path() + " has been set.");
    }

    Reply offer() {
        GameDefinition definition = currentWorld.definition();
        List<Detail.Form> forms = definition.of(HandlerKind.HANDLE).stream()
                .<Class<?>>map(handler -> requireNonNull(handler.messageType()))
                .distinct()
                .map(type -> new Detail.Form(
                        definition.codec().idOf(type),
                        type.getSimpleName(),
                        definition.codec().blankJson(type)))
                .sorted(Comparator.comparingInt(Detail.Form::id))
                .toList();
        return Reply.with(new Detail.Offer(forms, AdminCommands.of(definition)));
    }

    Reply run(Command.Run command) {
        List<String> said = new ArrayList<>();
        Outcome outcome = host.overhearing(
                said, () -> AdminCommands.run(currentWorld.world(), command.name(), command.arguments()));
        // A paused room has no tick to show what the command did.
        currentWorld.world().sync(true);
        String text = said.isEmpty() ? "Done." : String.join("\n", said);
        return outcome == Outcome.FAILED ? Reply.refused(text) : Reply.done(text);
    }
}
