package dev.lanyard.game;

import static java.util.Objects.requireNonNull;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Reply;
import dev.lanyard.codec.state.Documents;
import dev.lanyard.codec.state.Purpose;
import dev.lanyard.codec.state.TooLargeException;
import dev.lanyard.game.rules.Kind;
import dev.lanyard.game.rules.Rules;
import dev.lanyard.game.world.AdminCommands;
import dev.lanyard.game.world.Outcome;
import dev.lanyard.game.world.Snapshot;
import dev.lanyard.game.world.World;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The admin commands that steer a running game. Each is carried out on the main loop, between two events. */
final class Controls {
    private static final Logger LOG = LoggerFactory.getLogger(Controls.class);

    private final Stage stage;
    private final GameClock clock;
    private final Outbox outbox;
    private final LiveHost host;
    private final StateAlerts alerts;

    Controls(Stage stage, GameClock clock, Outbox outbox, LiveHost host, StateAlerts alerts) {
        this.alerts = alerts;
        this.stage = stage;
        this.clock = clock;
        this.outbox = outbox;
        this.host = host;
    }

    Reply setPaused(boolean paused) {
        String state = paused ? "The game is paused" : "The game goes on";
        if (clock.isPaused() != paused) {
            clock.setPaused(paused);
            outbox.setPaused(paused);
            LOG.info(state);
        }
        return Reply.done(state + ".");
    }

    /** Moves time on by the shortest tick of any room, or to the next timer if no room ticks. */
    Reply step() {
        setPaused(true);
        World world = stage.world();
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
            return Reply.done(Documents.describe(Snapshot.of(stage.world(), Purpose.DISPLAY, alerts::noteAll)));
        } catch (TooLargeException e) {
            return Reply.refused("The state cannot be shown. " + e.getMessage());
        }
    }

    Reply offer() {
        Rules rules = stage.rules();
        List<Detail.Form> forms = rules.of(Kind.HANDLE).stream()
                .<Class<?>>map(handler -> requireNonNull(handler.messageType()))
                .distinct()
                .map(type -> new Detail.Form(
                        rules.codec().idOf(type),
                        type.getSimpleName(),
                        rules.codec().blankJson(type)))
                .sorted(Comparator.comparingInt(Detail.Form::id))
                .toList();
        return Reply.with(new Detail.Offer(forms, AdminCommands.of(rules)));
    }

    Reply run(Command.Run command) {
        List<String> said = new ArrayList<>();
        Outcome outcome =
                host.overhearing(said, () -> AdminCommands.run(stage.world(), command.name(), command.arguments()));
        // A paused room has no tick to show what the command did.
        stage.world().sync(true);
        String text = said.isEmpty() ? "Done." : String.join("\n", said);
        return outcome == Outcome.FAILED ? Reply.refused(text) : Reply.done(text);
    }
}
