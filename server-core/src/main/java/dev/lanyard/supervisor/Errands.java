package dev.lanyard.supervisor;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Reply;
import dev.lanyard.control.Daemons;
import dev.lanyard.recording.PlaytestExport;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Passes each command that leaves the server's phase alone to the process it is for. Used on the {@link Loop}. */
final class Errands {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration LONG_PATIENCE = Duration.ofSeconds(60);
    private static final Duration WATCH_PATIENCE = Duration.ofSeconds(2);

    private final Lifecycle lifecycle;
    private final Children children;

    private final Launch launch;

    Errands(Launch launch, Lifecycle lifecycle) {
        this.launch = launch;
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
        if (command instanceof Command.Export export) {
            return CompletableFuture.supplyAsync(
                    () -> export(Path.of(export.file())), work -> Daemons.start("export", work::run));
        }
        if (command instanceof Command.Watch) {
            // What the gateway holds or refuses never reaches the game.
            return watch(children.gateway, command).thenCombine(watch(children.game, command), Errands::merged);
        }
        boolean slow = command instanceof Command.Reload || command instanceof Command.MarkBug;
        Slot slot = command instanceof Command.Kick
                        || command instanceof Command.Say
                        || command instanceof Command.Lag
                        || command instanceof Command.Outage
                ? children.gateway
                : children.game;
        return slot.running()
                .map(child -> child.ask(command, slow ? LONG_PATIENCE : PATIENCE))
                .orElseGet(() -> refused("The " + slot.name() + " is not running."));
    }

    private Reply export(Path file) {
        try {
            PlaytestExport.write(file, launch.recordingsFolder(), launch.logFolder(), launch.game());
            return Reply.done("The playtest is in " + file);
        } catch (IOException e) {
            return Reply.refused(file + " could not be written (" + e + ").");
        }
    }

    private static CompletableFuture<Detail.Exchanges> watch(Slot slot, Command command) {
        return slot.running()
                .map(child -> child.ask(command, WATCH_PATIENCE))
                .orElseGet(() -> refused(""))
                .thenApply(reply ->
                        reply.detail() instanceof Detail.Exchanges seen ? seen : new Detail.Exchanges(List.of(), 0));
    }

    private static Reply merged(Detail.Exchanges first, Detail.Exchanges second) {
        return Reply.with(new Detail.Exchanges(
                Stream.concat(first.exchanges().stream(), second.exchanges().stream())
                        .sorted(Comparator.comparingLong(Exchange::time))
                        .toList(),
                first.skipped() + second.skipped()));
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
                .ask(add, LONG_PATIENCE);
    }

    private static CompletableFuture<Reply> refused(String why) {
        return CompletableFuture.completedFuture(Reply.refused(why));
    }
}
