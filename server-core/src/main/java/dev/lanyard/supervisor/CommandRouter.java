package dev.lanyard.supervisor;

import dev.lanyard.admin.Command;
import dev.lanyard.admin.Detail;
import dev.lanyard.admin.Exchange;
import dev.lanyard.admin.Phase;
import dev.lanyard.admin.Reply;
import dev.lanyard.admin.Role;
import dev.lanyard.link.control.Daemons;
import dev.lanyard.settings.Keys;
import dev.lanyard.settings.Settings;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;

/** Passes each command that leaves the server's phase alone to the process it is for. Used on the {@link Loop}. */
final class CommandRouter {
    private static final Duration PATIENCE = Duration.ofSeconds(10);
    private static final Duration LONG_PATIENCE = Duration.ofSeconds(60);
    private static final Duration WATCH_PATIENCE = Duration.ofSeconds(2);

    private final Lifecycle lifecycle;
    private final Children children;

    private final Launch launch;
    private final Cluster cluster;

    CommandRouter(Launch launch, Lifecycle lifecycle, Cluster cluster) {
        this.cluster = cluster;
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
        if (command instanceof Command.Export export && launch.runs(Role.GAME)) {
            return CompletableFuture.supplyAsync(
                    () -> export(Path.of(export.file())), work -> Daemons.start("export", work::run));
        }
        if (command instanceof Command.ListBackups && launch.runs(Role.GAME)) {
            return CompletableFuture.completedFuture(new BackupCommands(launch.data()).list());
        }
        if (command instanceof Command.Watch) {
            // What a gateway holds or refuses never reaches the game.
            List<CompletableFuture<Reply>> looks = askGateways(command, WATCH_PATIENCE);
            looks.add(ask(children.game, command, WATCH_PATIENCE));
            return all(looks).thenApply(CommandRouter::merged);
        }
        if (isForGateways(command)) {
            return all(askGateways(command, PATIENCE)).thenApply(replies -> summary(command, replies));
        }
        boolean slow = command instanceof Command.Reload
                || command instanceof Command.Anyway
                || command instanceof Command.MarkBug;
        return launch.runs(Role.GAME)
                ? ask(children.game, command, slow ? LONG_PATIENCE : PATIENCE)
                : refused("Only a gateway runs here. Give that command where the game runs.");
    }

    /** Whoever can reach Redis can send these, so they are only the ones that act on connections. */
    CompletableFuture<Reply> runForOtherNode(Command command) {
        return isForGateways(command) || command instanceof Command.Watch
                ? ask(children.gateway, command, PATIENCE)
                : refused("That command is not taken from another node.");
    }

    private static boolean isForGateways(Command command) {
        return command instanceof Command.Kick
                || command instanceof Command.Say
                || command instanceof Command.Lag
                || command instanceof Command.Outage;
    }

    private static CompletableFuture<Reply> ask(Slot slot, Command command, Duration patience) {
        return slot.running()
                .map(child -> child.ask(command, patience))
                .orElseGet(() -> refused("The " + slot.name() + " is not running."));
    }

    private List<CompletableFuture<Reply>> askGateways(Command command, Duration patience) {
        List<CompletableFuture<Reply>> replies = new ArrayList<>(cluster.askGateways(command, patience));
        if (children.gateway.running().isPresent() || replies.isEmpty()) {
            replies.add(0, ask(children.gateway, command, patience));
        }
        return replies;
    }

    private static CompletableFuture<List<Reply>> all(List<CompletableFuture<Reply>> replies) {
        return CompletableFuture.allOf(replies.toArray(CompletableFuture<?>[]::new))
                .thenApply(done -> replies.stream().map(CompletableFuture::join).toList());
    }

    /** A command for one player has worked if any gateway has that player, and one for everyone if all have done it. */
    private static Reply summary(Command command, List<Reply> replies) {
        boolean everyone = (command instanceof Command.Say say && say.name() == null)
                || (command instanceof Command.Lag lag && lag.name() == null)
                || (command instanceof Command.Outage outage && outage.name() == null);
        Reply reply = replies.stream()
                .filter(each -> each.ok() != everyone)
                .findFirst()
                .orElse(replies.get(0));
        return everyone && reply.ok() && command instanceof Command.Say && replies.size() > 1
                ? Reply.done("Told the players of " + replies.size() + " gateways.")
                : reply;
    }

    private Reply export(Path file) {
        try {
            PlaytestExport.write(file, launch.recordingsFolder(), launch.logFolder(), launch.game());
            return Reply.done("The playtest is in " + file);
        } catch (IOException e) {
            return Reply.refused(file + " could not be written (" + e + ").");
        }
    }

    private static Reply merged(List<Reply> looks) {
        List<Detail.Exchanges> seen = looks.stream()
                .flatMap(reply -> reply.detail() instanceof Detail.Exchanges some ? Stream.of(some) : Stream.empty())
                .toList();
        return Reply.with(new Detail.Exchanges(
                seen.stream()
                        .flatMap(some -> some.exchanges().stream())
                        .sorted(Comparator.comparingLong(Exchange::time))
                        .toList(),
                seen.stream().mapToLong(Detail.Exchanges::skipped).sum()));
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
        if (launch.roles().size() == 1) {
            return refused(
                    "Bots need a gateway and the game's files in one place. Run lanyard bots against a gateway.");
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
