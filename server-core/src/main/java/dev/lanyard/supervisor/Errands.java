package dev.lanyard.supervisor;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Reply;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.time.Duration;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;

/** Passes each command that leaves the server's phase alone to the process it is for. Used on the {@link Loop}. */
final class Errands {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration BOTS_PATIENCE = Duration.ofSeconds(60);

    private final Lifecycle lifecycle;
    private final Children children;

    Errands(Lifecycle lifecycle) {
        this.lifecycle = lifecycle;
        this.children = lifecycle.children();
    }

    CompletableFuture<Reply> run(Command command) {
        if (command instanceof Command.SetLogLevel set) {
            return setLogLevel(set);
        }
        if (command instanceof Command.AddBots add) {
            return addBots(add);
        }
        if (command instanceof Command.RemoveBots) {
            String text = children.bots.child() == null ? "There are no bots." : "The bots have left.";
            return children.stopBots().thenApply(gone -> Reply.done(text));
        }
        Slot slot =
                command instanceof Command.Kick || command instanceof Command.Say ? children.gateway : children.game;
        return slot.running()
                .map(child -> child.ask(command, PATIENCE))
                .orElseGet(() -> refused("The " + slot.name() + " is not running."));
    }

    private CompletableFuture<Reply> setLogLevel(Command.SetLogLevel set) {
        lifecycle.logLevel(set.level());
        return CompletableFuture.allOf(children.all().stream()
                        .flatMap(slot -> slot.wanted().stream())
                        .map(child -> child.ask(set, PATIENCE))
                        .toArray(CompletableFuture<?>[]::new))
                .thenApply(told ->
                        Reply.done("The log level is now " + set.level().name().toLowerCase(Locale.ROOT) + "."));
    }

    private CompletableFuture<Reply> addBots(Command.AddBots add) {
        Settings settings = lifecycle.settings();
        int most = settings.get(Keys.MAX_PLAYERS);
        if (add.count() < 1 || add.count() > most) {
            return refused("The number of bots must be from 1 to " + most + " (" + Keys.MAX_PLAYERS.key() + ").");
        }
        OptionalInt port = children.port();
        if (lifecycle.phase() != Phase.RUNNING || port.isEmpty()) {
            return refused("The server is not running.");
        }
        if (children.bots.phase() == Phase.STOPPING) {
            return refused("The last bots are still leaving; try again in a moment.");
        }
        return children.bots(settings.with(Keys.PORT, port.getAsInt())
                        .with(Keys.BIND, Addresses.local(settings.get(Keys.BIND))))
                .ask(add, BOTS_PATIENCE);
    }

    private static CompletableFuture<Reply> refused(String why) {
        return CompletableFuture.completedFuture(Reply.refused(why));
    }
}
